#!/usr/bin/python3
"""Has Blender export one scene in every format, and compares each file with the GLB.

    tests/io/blender_round_trip.py build/bin/gnomon [FOLDER]

It needs Debian's blender and python3-pil, and is not part of CI. FOLDER keeps the files.
"""

import importlib
import json
import subprocess
import sys
import tempfile
from pathlib import Path

# Each file, the times at which to draw it, and whether its format holds materials.
CASES = [
    ("moving.fbx", (0, 0.25, 0.45), True),
    ("moving.dae", (0, 0.25, 0.45), True),
    ("still.obj", (0,), True),
    ("still.ply", (0,), False),
    ("still.stl", (0,), False),
]
MOST_METRES = 0.001
MOST_WRONG = 0.01  # Of the covered pixels.


def output_of(*command: object) -> str:
    words = [str(word) for word in command]
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True).stdout


def corners(gnomon: str, file: Path) -> list[float]:
    bounds = json.loads(output_of(gnomon, "info", file, "--json"))["bounds"]
    return [*bounds["min"], *bounds["max"]]


def albedo(gnomon: str, file: Path, time: float) -> list[tuple[int, ...]]:
    out = file.with_name(f"{file.name}-{time}.png")
    output_of(gnomon, "render", file, "--out", out, "--time", time, "--size", "480x270",
              "--view", "albedo", "--background", "transparent", "--aa", "none")
    return list(importlib.import_module("PIL.Image").open(out).convert("RGBA").getdata())


def share_wrong(gnomon: str, file: Path, time: float, has_colors: bool) -> float:
    pairs = zip(albedo(gnomon, file, time), albedo(gnomon, file.with_suffix(".glb"), time))
    channels = range(0 if has_colors else 3, 4)
    wrong = [any(abs(a[i] - b[i]) > 8 for i in channels) for a, b in pairs if a[3] or b[3]]
    return sum(wrong) / len(wrong)


def compare(gnomon: str, folder: Path) -> bool:
    output_of("blender", "--background", "--python-exit-code", 1, "--python",
              Path(__file__).with_name("blender_scene.py"), "--", folder)
    passed = True
    for name, times, has_colors in CASES:
        file = folder / name
        if not file.exists():
            print(f"{name}: this Blender cannot export it")
            passed = False
            continue
        pairs = zip(corners(gnomon, file), corners(gnomon, file.with_suffix(".glb")))
        metres = max(abs(a - b) for a, b in pairs)
        wrong = max(share_wrong(gnomon, file, time, has_colors) for time in times)
        agrees = metres <= MOST_METRES and wrong <= MOST_WRONG
        print(f"{name}: bounds within {metres:.6f} m, {wrong:.2%} of pixels differ:",
              "agrees" if agrees else "WRONG")
        passed = passed and agrees
    return passed


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        kept = Path(sys.argv[2] if len(sys.argv) > 2 else scratch).resolve()
        kept.mkdir(exist_ok=True)
        sys.exit(0 if compare(sys.argv[1], kept) else 1)
