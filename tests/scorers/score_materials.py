#!/usr/bin/python3
"""Scores Gnomon's materials and image-based light against Khronos's Render Fidelity pictures.

    score_materials.py CORPUS_DIR [--gnomon build/bin/gnomon] [--feature sheen] [--diffs DIR]

Exit status: 0, 1 when over --max or under --min, 2 when the corpus cannot be scored.
"""
import argparse
import io
import json
import math
import shlex
import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

import manifest
import pictures
from glb import Floats
from manifest import Row, tags
from pictures import encoded, linear, ndimage, to_codes

PEERS = ("filament", "babylon", "three", "sample_viewer")
MARGIN_SHARE = 0.1  # a scenario passes with the median peer's error, plus this share of it...
MARGIN = 0.2  # ...plus this
TIMEOUT_S = 300

# Stephen Hill's fit of ACES, and sRGB to CIE XYZ with white at (1, 1, 1).
TO_ACES = np.array([[.59719, .35458, .04823], [.07600, .90834, .01566], [.02840, .13383, .83777]])
FROM_ACES = np.array(
    [[1.60475, -.53108, -.07367], [-.10208, 1.10813, -.00605], [-.00327, -.07276, 1.07602]])
TO_XYZ = np.array([[.43395, .37621, .18984], [.21267, .71515, .07218], [.01776, .10948, .87276]])


def lab(srgb: Floats) -> Floats:
    xyz = linear(srgb) @ TO_XYZ.T
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 4 / 29).transpose(2, 0, 1)
    return np.dstack([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def read(file: Path | io.BytesIO) -> Floats:
    return pictures.read(file).astype(np.float32) / 255


def developed(picture: Floats) -> Floats:
    """Undoes Gnomon's Reinhard curve, which never clips, and applies the references' curve."""
    toned = linear(picture[..., :3])
    radiance = toned / np.maximum(1 - toned.max(axis=2, keepdims=True), 1 / 512)
    v = radiance / 0.6 @ TO_ACES.T
    v = (v * (v + 0.0245786) - 0.000090537) / (v * (0.983729 * v + 0.432951) + 0.238081)
    return np.dstack([encoded(v @ FROM_ACES.T), picture[..., 3]])


def published(picture: Floats, reference: Floats) -> Floats:
    """The picture over grey, reduced and compressed as Khronos's pictures were."""
    colours = picture[..., :3] * picture[..., 3:] + 0.5 * (1 - picture[..., 3:])
    height, width, _ = reference.shape
    return read(pictures.encode(to_codes(colours), "WEBP", (width, height)))[..., :3]


def errors(reference: Floats, actual: Floats) -> Floats:
    """CIE76 colour differences, after a slight blur; 0 where the reference is transparent."""
    scored = reference[..., 3:]
    difference = (lab(actual) - lab(reference[..., :3])) * scored
    blurred, weight = (ndimage.gaussian_filter(part, (1, 1, 0)) for part in (difference, scored))
    return np.asarray(np.linalg.norm(blurred * scored / np.maximum(weight, 1e-6), axis=2))


def mean_error(reference: Floats, actual: Floats) -> float:
    return float(errors(reference, actual).sum() / reference[..., 3].sum())


def write_diff(path: Path, reference: Floats, actual: Floats) -> None:
    """Reference, output and error: red at 10, yellow at 20, white at 30, blue where not scored."""
    heat = np.clip(errors(reference, actual)[..., None] / 10 - (0, 1, 2), 0, 1)
    panels = [reference[..., :3], actual, np.where(reference[..., 3:] > 0, heat, (0.1, 0.15, 0.3))]
    pictures.write(path, to_codes(np.hstack(panels)))


def scene_file(row: Row, model: Path, environment: Path) -> dict[str, object]:
    """The scenario, with a fixed exposure and no bloom. All else is Gnomon's default."""
    yaw, from_zenith, distance = map(float, row["orbit"].split(","))
    target = [float(value) for value in row["target"].split(",")]
    half_yaw, half_pitch = math.radians(yaw) / 2, math.radians(from_zenith - 90) / 2
    lens = {"field_of_view": 45, "near_plane": distance / 100}
    return {
        "format": "gnomon scene", "version": 1, "camera": "@eye",
        "panorama": {"file": str(environment)},
        "settings": {"environment": {"rotation": -90}, "exposure": {"metering": "manual"},
                     "tone_mapper": "reinhard", "bloom": 0},
        "models": {"model": {"file": str(model)}},
        "nodes": [
            {"name": "model", "instance": "@model"},
            {"name": "no headlight", "components": {"light": {"intensity": 0}}},
            {"id": "yaw", "name": "yaw", "position": target,
             "rotation": [0, math.sin(half_yaw), 0, math.cos(half_yaw)]},
            {"id": "pitch", "name": "pitch", "parent": "@yaw",
             "rotation": [math.sin(half_pitch), 0, 0, math.cos(half_pitch)]},
            {"id": "eye", "name": "eye", "parent": "@pitch", "position": [0, 0, distance],
             "components": {"camera": lens}}]}


def rendered(row: Row, args: argparse.Namespace) -> Floats:
    """Gnomon's picture; an empty one if it gives none."""
    with tempfile.TemporaryDirectory() as scratch:
        scene, out = Path(scratch, "scene.gnomon"), Path(scratch, "out.png")
        model = (args.corpus / "models" / row["model"]).resolve(strict=True)
        environment = (args.corpus / "environments" / row["environment"]).resolve(strict=True)
        scene.write_text(json.dumps(scene_file(row, model, environment)))
        command = [args.gnomon.resolve(), "render", scene, "--out", out, "--size", row["size"],
                   "--background", row["background"], *shlex.split(args.flags)]
        try:
            subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True,
                           timeout=TIMEOUT_S, check=True)
        except (subprocess.CalledProcessError, subprocess.TimeoutExpired) as error:
            print(f"{row['name']}: no picture: {error.stderr or error!s}", file=sys.stderr)
            return np.zeros((1, 1, 4))
        return developed(read(out))


def error_of(row: Row, args: argparse.Namespace) -> float:
    reference = read(args.corpus / "references" / f"{row['name']}.png")
    actual = published(rendered(row, args), reference)
    if args.diffs:
        write_diff(args.diffs / f"{row['name']}.png", reference, actual)
    return mean_error(reference, actual)


def peer_errors(row: Row) -> list[float]:
    """An error in brackets is that of a peer which lacks the feature, and does not count."""
    return [float(row[peer]) for peer in PEERS if row[peer][0].isdigit()]


def limit(row: Row) -> float:
    """As good as the median peer, and nearer to the best than to one without the extension."""
    usual = statistics.median(peer_errors(row)) * (1 + MARGIN_SHARE) + MARGIN
    if row["without"] == "-":
        return usual
    return min(usual, (min(peer_errors(row)) + float(row["without"])) / 2)


def summary(results: list[tuple[Row, float]]) -> str:
    passes = sum(error <= limit(row) for row, error in results)
    ours, median, best = np.mean(
        [(error, statistics.median(peer_errors(row)), min(peer_errors(row)))
         for row, error in results], axis=0)
    return (f"{passes} of {len(results)} scenarios pass; mean error {ours:.2f}, "
            f"median peer {median:.2f}, best peer {best:.2f}")


def score(args: argparse.Namespace) -> bool:
    rows = [row for row in manifest.chosen_rows(args) if not args.only or row["name"] in args.only]
    if len(rows) < len(set(args.only)):
        raise ValueError("no scenario has one of the names asked for")
    with ThreadPoolExecutor(args.jobs) as pool:
        results = list(zip(rows, pool.map(lambda row: error_of(row, args), rows)))
    print(f"{'':31} gnomon   limit", *(f"{peer:>8}" for peer in PEERS))
    for row, error in results:
        print(f"{row['name']:31} {error:6.2f} {limit(row):7.2f}",
              *(f"{row[peer]:>8}" for peer in PEERS), "" if error <= limit(row) else "FAIL")
    for tag in sorted(set().union(*map(tags, rows))):
        print(f"{tag:20}", summary([(row, error) for row, error in results if tag in tags(row)]))
    print(summary(results))
    mean = statistics.mean(error for _, error in results)
    passes = sum(error <= limit(row) for row, error in results)
    return bool(mean <= args.max and 100 * passes >= args.min * len(rows))


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    manifest.add_options(parser)
    add = parser.add_argument
    add("--gnomon", type=Path, default=Path("build/bin/gnomon"), metavar="PROGRAM")
    add("--flags", default="", help="more options for gnomon render, as in --flags='--ssao off'")
    add("--only", action="append", default=[], metavar="NAME", help="this scenario (repeatable)")
    add("--max", type=float, default=math.inf, metavar="MEAN", help="exit 1 over this mean error")
    try:
        return int(not score(parser.parse_args()))
    except (OSError, ValueError, KeyError) as error:
        print(f"score_materials: {type(error).__name__}: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
