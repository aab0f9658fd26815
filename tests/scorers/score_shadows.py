#!/usr/bin/python3
"""Score a renderer's shadows against ray-traced truth. docs/measuring.md states the rule."""

from __future__ import annotations

import argparse
import hashlib
import os
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import glb
import pictures
import shadow_scenes
import shadow_truth
from glb import Floats
from shadow_truth import State, Truth

Mask = NDArray[np.bool_]

WIDTH, HEIGHT = 640, 360
TIMEOUT_SECONDS = 120

# Which pixels are judged. All of it comes from the truth, none from the renderer.
RADIANCE_RANGE = (0.01, 0.8)  # neither lost in 8-bit rounding nor close to clipping
MIN_COSINE = 0.05
MIN_FALLOFF = 0.8  # glTF only recommends the shape of cone and range falloff
MIN_CLASS_PIXELS = 500

# What makes a judged pixel wrong.
VISIBILITY_TOLERANCE = 0.25
RADIANCE_FACTOR = 1.5  # room for a specular lobe and for Fresnel-weighted diffuse
BLACK = 0.003
MAX_MISLIT = 0.05  # beyond this share of mislit pixels the whole scene is wrong


class RenderError(Exception):
    """The renderer gave no usable image."""


@dataclass(frozen=True)
class Verdict:
    """The judged pixels of one scene and those among them that are wrong."""

    lit: Mask
    shadowed: Mask
    wrong: Mask
    mislit: Mask  # where the image without shadows is itself wrong
    mislit_share: float

    @property
    def false_shadow(self) -> float:
        return 100 * float(self.wrong[self.lit].mean())

    @property
    def false_light(self) -> float:
        return 100 * float(self.wrong[self.shadowed].mean())

    @property
    def error(self) -> float:
        return (self.false_shadow + self.false_light) / 2


def judged_pixels(truth: Truth) -> tuple[Mask, Mask]:
    """The pixels that must be lit, and those that must be shadowed."""
    low, high = RADIANCE_RANGE
    fair = ~truth.edge & (truth.radiance >= low) & (truth.radiance <= high)
    fair &= (truth.cosine >= MIN_COSINE) & (truth.falloff >= MIN_FALLOFF)
    return fair & (truth.state == State.LIT), fair & (truth.state == State.SHADOWED)


def judge(truth: Truth, on: Floats, off: Floats, check_radiance: bool = True) -> Verdict:
    """Judges the linear images made with shadows on and off."""
    lit, shadowed = judged_pixels(truth)
    judged = lit | shadowed
    checked, mislit = judged, judged & (off < BLACK)
    if check_radiance:
        checked = judged | (~truth.edge & (truth.state == State.AWAY) & (truth.radiance == 0))
        too_dark = off < truth.radiance / RADIANCE_FACTOR - BLACK
        too_bright = off > truth.radiance * RADIANCE_FACTOR + BLACK
        mislit |= checked & (too_dark | too_bright)
    mislit_share = float(mislit[checked].mean())
    visibility = on / np.maximum(off, BLACK)
    wrong = (np.abs(visibility - lit) > VISIBILITY_TOLERANCE) | mislit | (mislit_share > MAX_MISLIT)
    return Verdict(lit, shadowed, wrong & judged, mislit, mislit_share)


def cache_folder() -> Path:
    """A folder named after the sources of the scenes and the truth, so it is never stale."""
    modules = (glb, shadow_scenes, shadow_truth)
    sources = [shadow_truth.TRACER_SOURCE, *(Path(str(module.__file__)) for module in modules)]
    digest = hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()
    folder = Path(tempfile.gettempdir(), f"gnomon-shadows-{os.getuid()}-{digest[:12]}")
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


@contextmanager
def staged(path: Path) -> Iterator[Path]:
    """A draft that becomes `path` in one step, since concurrent runs share the cache."""
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        yield draft
        draft.replace(path)


def tracer() -> Path:
    """The ray caster, compiled on first use."""
    program = cache_folder() / "trace_shadows"
    if not program.exists():
        with staged(program) as draft:
            shadow_truth.compile_tracer(draft)
    return program


def prepare(name: str, seed: int) -> tuple[Path, Truth]:
    """The scene's GLB file and its truth, made on first use."""
    cache = cache_folder()
    scene_file = cache / f"{name}-{seed}.glb"
    truth_file = cache / f"{name}-{seed}-{WIDTH}x{HEIGHT}.npz"
    if not (scene_file.exists() and truth_file.exists()):
        scene = shadow_scenes.build(name, seed)
        with staged(scene_file) as draft:
            scene.write(draft)
        with staged(truth_file) as draft:
            truth = shadow_truth.trace(scene, WIDTH, HEIGHT, tracer())
            np.savez_compressed(draft, **truth._asdict())
    with np.load(truth_file) as arrays:
        truth = Truth(**arrays)
    if min(mask.sum() for mask in judged_pixels(truth)) < MIN_CLASS_PIXELS:
        sys.exit(f"seed {seed} leaves too few pixels to judge in {name}; choose another")
    return scene_file, truth


def read_linear(path: Path) -> Floats:
    """The linear grey level of an sRGB image."""
    try:
        codes = pictures.read(path)[..., :3]
    except OSError as error:
        raise RenderError(f"no readable image: {error}") from error
    if codes.shape[:2] != (HEIGHT, WIDTH):
        raise RenderError(f"the image is {codes.shape[1]}x{codes.shape[0]}")
    grey: Floats = pictures.from_srgb(codes).mean(axis=-1)
    return grey


def render(template: str, scene_file: Path, shadows: str) -> Floats:
    """Runs the renderer, without a shell, on a copy of the scene that does not tell its kind."""
    with tempfile.TemporaryDirectory() as folder:
        scene, out = Path(folder, "scene.glb"), Path(folder, "out.png")
        scene.write_bytes(scene_file.read_bytes())
        fields = {"scene": scene, "out": out, "w": WIDTH, "h": HEIGHT, "shadows": shadows}
        command = [word.format(**fields) for word in shlex.split(template)]
        try:
            done = subprocess.run(
                command, capture_output=True, text=True, errors="replace", timeout=TIMEOUT_SECONDS
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise RenderError(str(error)) from error
        if done.returncode != 0:
            raise RenderError(f"exit status {done.returncode}: {done.stderr.strip()[-200:]}")
        return read_linear(out)


def diff_image(truth: Truth, on: Floats, off: Floats, verdict: Verdict) -> pictures.Codes:
    """Top: truth, shadows on. Bottom: shadows off, the verdict."""

    def grey(linear: Floats) -> pictures.Codes:
        return np.repeat(pictures.to_srgb(linear)[..., None], 3, axis=-1)

    marks = np.zeros((HEIGHT, WIDTH, 3), dtype=np.uint8)
    marks[verdict.lit], marks[verdict.shadowed] = 170, 80
    marks[verdict.wrong & verdict.lit] = (255, 0, 0)
    marks[verdict.wrong & verdict.shadowed] = (0, 200, 255)
    marks[verdict.mislit] = (255, 220, 0)
    expected = truth.radiance * (truth.state != State.SHADOWED)
    rows = [np.hstack([grey(expected), grey(on)]), np.hstack([grey(off), marks])]
    return np.vstack(rows)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--run", required=True, help="command with {scene} {out} {w} {h} {shadows} to fill in")
    add("--seed", type=int, default=1, help="which variant of the scenes (default 1)")
    add("--max", type=float, metavar="PERCENT", help="fail if the mean error is higher")
    add("--max-worst", type=float, metavar="PERCENT", help="fail if any scene's error is higher")
    add("--diffs", type=Path, metavar="DIR", help="write a picture of each scene's errors here")
    add("--only", action="append", choices=shadow_scenes.KINDS, metavar="NAME", help="repeatable")
    add("--no-radiance-check", action="store_true", help="for engines with other light units")
    return parser.parse_args()


def main() -> int:
    args = parse_arguments()
    errors: dict[str, float] = {}
    failed = False
    print("scene             lit px  shadow px  false shadow  false light   mislit    error")
    for name in args.only or shadow_scenes.KINDS:
        scene_file, truth = prepare(name, args.seed)
        try:
            on, off = (render(args.run, scene_file, shadows) for shadows in ("on", "off"))
        except RenderError as error:
            print(f"{name:<16} FAILED, {error}", flush=True)
            errors[name], failed = 100.0, True
            continue
        verdict = judge(truth, on, off, check_radiance=not args.no_radiance_check)
        errors[name] = verdict.error
        print(
            f"{name:<16} {verdict.lit.sum():7} {verdict.shadowed.sum():10}"
            f" {verdict.false_shadow:12.2f}% {verdict.false_light:11.2f}%"
            f" {100 * verdict.mislit_share:7.2f}% {verdict.error:7.2f}%",
            flush=True,
        )
        if args.diffs:
            pictures.write(args.diffs / f"{name}.png", diff_image(truth, on, off, verdict))

    mean, worst = sum(errors.values()) / len(errors), max(errors, key=errors.__getitem__)
    print(f"mean error {mean:.3f}%, worst {errors[worst]:.3f}% ({worst})")
    failed |= args.max is not None and mean > args.max
    failed |= args.max_worst is not None and errors[worst] > args.max_worst
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
