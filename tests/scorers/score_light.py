#!/usr/bin/python3
"""Score a renderer's whole lighting against path tracing. docs/measuring.md states the rule."""

from __future__ import annotations

import argparse
import math
import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

import glb
import pictures
from glb import Floats, Vec3
from light_scenes import SCENES, Place
from pictures import ndimage
from score_shadows import staged

HERE = Path(__file__).resolve().parent
WIDTH, HEIGHT, REDUCTION, SAMPLES = 640, 360, 4, 1536
MEDIAN_RADIANCE = 0.1  # the lights are scaled to give this
BLACK, WHITE = 0.01, 0.9  # errors count less below the first, and not at all near the second
TIMEOUT_SECONDS = 300


def tracer_input(place: Place) -> bytes:
    """The Header and Triangles of trace_light.cpp."""
    triangles, sun, lamp = [], np.zeros(6), np.zeros(6)
    for node, world in place.scene.walk():
        if node.mesh:
            mesh, material = glb.transformed(node.mesh, world), node.material
            shape = [data[mesh.triangles].reshape(-1, 9) for data in (mesh.positions, mesh.normals)]
            look = [*material.base_color[:3], *material.emissive, material.metallic]
            triangles.append(np.hstack([*shape, np.tile(look, (len(mesh.triangles), 1))]))
        elif node.light:
            strength = node.light.intensity * np.array(node.light.color)
            is_sun = node.light.kind == "directional"
            (sun if is_sun else lamp)[:] = [*world[:3, 2 if is_sun else 3], *strength]
        elif node.camera:
            reach = math.tan(node.camera.yfov / 2)
            right, up, back, eye = world[:3].T
            view = [*eye, *(right * reach * WIDTH / HEIGHT), *(up * reach), *-back]
    table = np.vstack(triangles).astype(np.float32)
    counts = np.array([len(table), WIDTH // REDUCTION, HEIGHT // REDUCTION, SAMPLES], np.uint32)
    numbers = np.array([*view, *place.sky, *sun, *lamp, 3e-4 * place.size], np.float32)
    return counts.tobytes() + numbers.tobytes() + table.tobytes()


def trace(place: Place, folder: Path) -> Floats:
    """Radiance and coverage of each reduced pixel. Traced unless the folder has them."""
    file = folder / f"{place.name}.npy"
    if not file.exists():
        folder.mkdir(mode=0o700, exist_ok=True)
        with staged(file) as draft:
            program = draft.with_name("trace_light")
            flags = ["-std=c++20", "-O2", "-pthread", "-lembree3", "-o", str(program)]
            subprocess.run(["c++", str(HERE / "trace_light.cpp"), *flags], check=True)
            reply = subprocess.check_output([program], input=tracer_input(place))
            shape = (HEIGHT // REDUCTION, WIDTH // REDUCTION, 4)
            np.save(draft, np.frombuffer(reply, np.float32).reshape(shape).astype(np.float16))
    return np.asarray(np.load(file), np.float32)


def even_panorama(radiance: Vec3) -> bytes:
    """A Radiance .hdr file of one colour. So narrow a picture is stored without run lengths."""
    exponent = math.frexp(max(radiance))[1]
    mantissas = [min(round(value * 256 / 2.0**exponent), 255) for value in radiance]
    pixel = bytes([*mantissas, exponent + 128 if max(radiance) > 0 else 0])
    return b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 3 +X 6\n" + pixel * 18


def render(template: str, place: Place) -> Floats:
    """The renderer's picture in linear light, averaged down to the truth's size."""
    with tempfile.TemporaryDirectory() as folder:
        scene, sky, out = (Path(folder, name) for name in ("scene.glb", "sky.hdr", "out.png"))
        place.scene.write(scene)
        sky.write_bytes(even_panorama(place.sky))
        fields = {"scene": scene, "sky": sky, "out": out, "w": WIDTH, "h": HEIGHT}
        command = [word.format(**fields) for word in shlex.split(template)]
        subprocess.run(command, check=True, timeout=TIMEOUT_SECONDS)
        linear = pictures.from_srgb(pictures.read(out)[..., :3])
    blocks = linear.reshape(HEIGHT // REDUCTION, REDUCTION, -1, REDUCTION, 3)
    return np.asarray(blocks.mean(axis=(1, 3)))


def stops_off(picture: Floats, truth: Floats, coverage: Floats) -> Floats:
    """Each judged pixel's signed error in each channel, and NaN for the others."""
    ours, right = (ndimage.uniform_filter(image, (5, 5, 1)) for image in (picture, truth))
    left_out = ndimage.maximum_filter((truth.max(axis=-1) > WHITE) | (coverage < 1), 7)
    return np.where(left_out[..., None], np.nan, np.log2((ours + BLACK) / (right + BLACK)))


def write_diff(path: Path, truth: Floats, picture: Floats, stops: Floats) -> None:
    """Truth, picture and error: red is too bright and blue too dark, in full at one stop."""
    signed = np.nan_to_num(stops.mean(axis=-1))
    marks = np.stack([signed, np.zeros_like(signed), -signed], axis=-1).clip(0, 1) ** 2.2
    sheet = pictures.to_srgb(np.hstack([truth, picture, marks]))
    pictures.write(path, sheet.repeat(2, axis=0).repeat(2, axis=1))


def score(name: str, args: argparse.Namespace) -> float:
    place = SCENES[name](args.seed)
    traced = trace(place, args.truth)
    radiance, coverage = traced[..., :3], traced[..., 3]
    factor = MEDIAN_RADIANCE / float(np.median(radiance.mean(axis=-1)[coverage == 1]))
    place.brighten(factor)
    truth, picture = factor * radiance, render(args.run, place)
    stops = stops_off(picture, truth, coverage)
    if args.diffs:
        write_diff(args.diffs / f"{name}.png", truth, picture, stops)
    error = float(np.nanmean(np.abs(stops)))
    print(f"{name:12}{error:6.3f}", flush=True)
    return error


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--run", required=True, help="command with {scene} {sky} {out} {w} {h}; no shell is used")
    add("--seed", type=int, default=1)
    add("--only", action="append", choices=SCENES, help="repeatable")
    add("--max", type=float, default=math.inf, metavar="STOPS", help="largest mean error")
    add("--max-worst", type=float, default=math.inf, metavar="STOPS", help="of any scene")
    cache = Path(tempfile.gettempdir(), f"gnomon-light-{os.getuid()}")
    add("--truth", type=Path, default=cache, metavar="DIR", help="keeps the traced pictures")
    add("--diffs", type=Path, metavar="DIR")
    args = parser.parse_args()
    errors = {name: score(name, args) for name in args.only or SCENES}
    mean, worst = sum(errors.values()) / len(errors), max(errors, key=errors.__getitem__)
    print(f"mean error {mean:.3f} stops, worst {errors[worst]:.3f} ({worst})")
    return int(not (mean <= args.max and errors[worst] <= args.max_worst))


if __name__ == "__main__":
    sys.exit(main())
