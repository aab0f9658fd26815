#!/usr/bin/python3
"""Time the CPU's side of a frame at 1920x1080, on Mesa's driver that draws nothing.

With --against, the two programs take turns, so that both meet the same load.
"""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

sys.dont_write_bytecode = True
sys.path.append(str(Path(__file__).resolve().parent.parent / "scorers"))

import cpu_scenes  # noqa: E402

SHADOWED = {"level", "field"}
COUNTERS = ["draw_calls", "triangles", "uploaded_bytes"]


def bench(program: Path, scene: Path) -> dict[str, float]:
    shadows = "on" if scene.stem in SHADOWED else "off"
    options = ["--size", "1920x1080", "--frames", "120", "--shadows", shadows]
    driver = {"GALLIUM_NOOP": "1", "GALLIUM_THREAD": "0"}  # With its thread, it crashes.
    output = subprocess.check_output([program, "bench", scene, *options], env=os.environ | driver)
    figures: dict[str, float] = json.loads(output)
    return figures


def report(scene: Path, programs: list[Path], rounds: int) -> None:
    runs = [[bench(program, scene) for program in programs] for _ in range(rounds)]
    times = [median(run[i]["cpu_ms"] for run in runs) for i in range(len(programs))]
    counters = ", ".join(f"{runs[0][0][name]:.0f} {name}" for name in COUNTERS)
    against = f", {times[0] / times[1]:.2f} of {times[1]:.2f}" if len(times) > 1 else ""
    print(f"{scene.stem:7}{times[0]:6.2f} ms{against}: {counters}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--gnomon", type=Path, default=Path("build/bin/gnomon"), metavar="PROGRAM")
    add("--against", type=Path, metavar="PROGRAM", help="such as an earlier release's")
    add("--rounds", type=int, default=3)
    add("--scenes", type=Path, metavar="DIR", help="keep the scenes here")
    args = parser.parse_args()
    programs = [program.resolve() for program in (args.gnomon, args.against) if program]
    with tempfile.TemporaryDirectory() as scratch:
        for scene in cpu_scenes.write_all(args.scenes or Path(scratch)):
            report(scene, programs, args.rounds)


if __name__ == "__main__":
    main()
