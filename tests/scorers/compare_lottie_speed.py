#!/usr/bin/python3
"""Time Gnomon beside rlottie: every frame of each file, in order, at 512x512, on one core.

The exit status is 1 under --min or --min-each.
"""

from __future__ import annotations

import argparse
import ctypes
import json
import os
import subprocess
import sys
import time
from ctypes import c_char_p, c_size_t, c_void_p
from ctypes.util import find_library
from pathlib import Path
from statistics import geometric_mean

SIDE = 512
# Files of the corpus that rlottie draws correctly.
DEFAULT_FILES = """
    android-100-percent android-immiguide android-man-and-pay-with-credit-card android-map-animation
    android-permission android-youtube-icon-reveal ios-boat-loader rlottie-acrobatics
    rlottie-settings rlottie-waves thorvg-emoji-enjoying thorvg-foodrating
""".split()


def load_rlottie() -> ctypes.CDLL:
    library = ctypes.CDLL(find_library("rlottie") or sys.exit("install librlottie-dev"))
    library.lottie_animation_from_file.argtypes = [c_char_p]
    library.lottie_animation_from_file.restype = c_void_p
    library.lottie_animation_get_totalframe.argtypes = [c_void_p]
    library.lottie_animation_get_totalframe.restype = c_size_t
    library.lottie_animation_render.argtypes = [c_void_p, c_size_t, c_void_p, *[c_size_t] * 3]
    library.lottie_animation_destroy.argtypes = [c_void_p]
    return library


def rlottie_ms(library: ctypes.CDLL, file: Path) -> float:
    animation = library.lottie_animation_from_file(bytes(file))
    if not animation:
        sys.exit(f"rlottie cannot load {file}")
    frames: int = library.lottie_animation_get_totalframe(animation)
    pixels = ctypes.create_string_buffer(SIDE * SIDE * 4)
    start = time.perf_counter()
    for frame in range(frames):
        library.lottie_animation_render(animation, frame, pixels, SIDE, SIDE, SIDE * 4)
    elapsed = time.perf_counter() - start
    library.lottie_animation_destroy(animation)
    return 1000 * elapsed / frames


def gnomon_ms(program: Path, file: Path) -> float:
    command = [str(program), "bench", str(file), "--size", f"{SIDE}x{SIDE}", "--threads", "1"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    if done.returncode != 0:
        sys.exit(f"gnomon bench {file.name} failed: {done.stderr.strip()[-300:]}")
    return float(json.loads(done.stdout)["mean_ms"])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("paths", nargs="+", type=Path, help="Lottie files, or the Lottie corpus for its twelve")
    add("--gnomon", type=Path, default=Path("build/bin/gnomon"), metavar="PROGRAM")
    add("--rounds", type=int, default=5, help="each side's best round counts")
    add("--min", type=float, default=0, metavar="RATIO", help="least geometric mean")
    add("--min-each", type=float, default=0, metavar="RATIO", help="least ratio on any file")
    args = parser.parse_args()
    files: list[Path] = args.paths
    if files[0].is_dir():
        files = [files[0] / "inputs" / f"{name}.json" for name in DEFAULT_FILES]

    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})  # threads and children inherit it
    library, ratios = load_rlottie(), {}
    print(f"{'ms/frame':40}{'gnomon':>9}{'rlottie':>9}{'ratio':>9}")
    for file in files:
        rounds = [
            (gnomon_ms(args.gnomon.resolve(), file), rlottie_ms(library, file))
            for _ in range(args.rounds)
        ]
        ours, theirs = min(pair[0] for pair in rounds), min(pair[1] for pair in rounds)
        ratios[file.stem] = theirs / ours
        print(f"{file.stem:40}{ours:9.3f}{theirs:9.3f}{theirs / ours:9.2f}", flush=True)
    mean, lowest = geometric_mean(ratios.values()), min(ratios, key=ratios.__getitem__)
    print(f"{mean:.2f} times rlottie's speed, lowest {ratios[lowest]:.2f} ({lowest})")
    return int(mean < args.min or ratios[lowest] < args.min_each)


if __name__ == "__main__":
    sys.exit(main())
