#!/usr/bin/python3
"""Time Gnomon beside Godot 3 and Ogre-Next on the scenes of bench_scenes.py, at 1280x720.

The engines take turns, so that all meet the same load.
The exit status is 1 under --min or --min-each.
"""

from __future__ import annotations

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import geometric_mean, median

import bench_scenes

DRIVERS = Path(__file__).resolve().parent / "peers"
UNDER_X = ["xvfb-run", "-a", "-s", "-screen 0 1280x720x24"]
OGRE_FOLDER = Path(tempfile.gettempdir(), "gnomon-ogre")
TIMEOUT_SECONDS = 300


@dataclass(frozen=True)
class Job:
    """One scene and how every engine is to draw it."""

    scene: Path
    frames: int

    @property
    def shadows(self) -> str:
        return "on" if self.scene.stem in bench_scenes.SHADOWED else "off"

    @property
    def shadow_res(self) -> int:
        return 512 if self.scene.stem == "lamps" else 2048


def median_ms(command: list[object], environment: dict[str, object] | None = None) -> float:
    """Runs one engine and reads the figure from the last JSON line that it prints."""
    words = ["timeout", str(TIMEOUT_SECONDS), *map(str, command)]
    variables = os.environ | {key: str(value) for key, value in (environment or {}).items()}
    done = subprocess.run(words, env=variables, capture_output=True, text=True, errors="replace")
    lines = [line for line in done.stdout.splitlines() if "median_ms" in line]
    if not lines:
        sys.exit(f"no timing from {' '.join(words[2:])}: {done.stderr.strip()[-300:]}")
    return float(json.loads(lines[-1])["median_ms"])


def time_gnomon(program: Path, job: Job, shot: Path) -> float:
    shadows = ["--shadows", job.shadows, "--shadow-res", job.shadow_res, "--cascades", 4]
    plain = ["--aa", "none", "--ssao", "off", "--tonemap", "none"]
    frames = ["--size", "1280x720", "--frames", job.frames, "--out", shot]
    return median_ms([program, "bench", job.scene, *frames, *shadows, *plain])


def time_godot(job: Job, shot: Path) -> float:
    with tempfile.TemporaryDirectory() as project:  # Godot writes into its project
        for source in (DRIVERS / "godot").iterdir():
            shutil.copyfile(source, Path(project, source.name))
        command = ["godot3", "--path", project, "--audio-driver", "Dummy", "-s", "bench.gd"]
        settings = {"SCENE": job.scene, "SHADOWS": job.shadows, "FRAMES": job.frames, "SHOT": shot}
        return median_ms([*UNDER_X, *command], settings)


def time_ogre(job: Job, shot: Path) -> float:
    arguments = [job.scene, job.shadows, job.shadow_res, job.frames, shot]
    return median_ms([*UNDER_X, OGRE_FOLDER / "bench", *arguments])


PEERS = {"godot": time_godot, "ogre": time_ogre}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--gnomon", type=Path, default=Path("build/bin/gnomon"), metavar="PROGRAM")
    add("--peer", action="append", choices=PEERS, help="repeatable (default: both)")
    add("--only", action="append", choices=bench_scenes.SCENES, help="repeatable")
    add("--seed", type=int, default=1)
    add("--frames", type=int, default=12)
    add("--rounds", type=int, default=3)
    add("--min", type=float, default=0, metavar="RATIO", help="least geometric mean")
    add("--min-each", type=float, default=0, metavar="RATIO", help="least ratio on any scene")
    add("--shots", type=Path, metavar="DIR", help="keep each engine's last frame here")
    return parser.parse_args()


def compare(args: argparse.Namespace, peers: list[str], folder: Path) -> dict[str, float]:
    """Prints a row per scene and returns Gnomon's speed over the fastest peer's."""
    shots = (args.shots or folder).resolve()
    shots.mkdir(parents=True, exist_ok=True)
    engines: dict[str, Callable[[Job, Path], float]]
    engines = {"gnomon": partial(time_gnomon, args.gnomon.resolve())}
    engines |= {name: PEERS[name] for name in peers}
    print("ms/frame" + "".join(f"{name:>9}" for name in [*engines, "ratio"]))
    ratios = {}
    for scene in args.only or bench_scenes.SCENES:
        job = Job(bench_scenes.write(scene, folder, args.seed), args.frames)
        rounds = [
            {name: run(job, shots / f"{scene}-{name}.png") for name, run in engines.items()}
            for _ in range(args.rounds)
        ]
        times = {name: median(one[name] for one in rounds) for name in engines}
        ratios[scene] = min(times[name] for name in peers) / times["gnomon"]
        cells = "".join(f"{time:9.1f}" for time in times.values())
        print(f"{scene:8}{cells}{ratios[scene]:9.2f}", flush=True)
    return ratios


def main() -> int:
    args = parse_arguments()
    peers = args.peer or list(PEERS)
    if "ogre" in peers:
        subprocess.run([DRIVERS / "ogre/build.sh", OGRE_FOLDER], check=True, stdout=sys.stderr)
    with tempfile.TemporaryDirectory() as folder:
        ratios = compare(args, peers, Path(folder))
    mean, lowest = geometric_mean(ratios.values()), min(ratios, key=ratios.__getitem__)
    print(f"{mean:.2f} times the fastest peer's speed, lowest {ratios[lowest]:.2f} ({lowest})")
    return int(mean < args.min or ratios[lowest] < args.min_each)


if __name__ == "__main__":
    sys.exit(main())
