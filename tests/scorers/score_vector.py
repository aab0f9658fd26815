#!/usr/bin/python3
"""Scores a Lottie or SVG rasterizer against a corpus of reference pictures.

    score_vector.py CORPUS_DIR --run 'build/bin/gnomon raster {input} --out {out}
        --size {w}x{h} --frame {frame}'

A CORPUS_DIR/fonts.conf becomes the command's FONTCONFIG_FILE.
Exit status: 0, 1 when the score is under --min, 2 when the corpus cannot be scored.
"""
import argparse
import os
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import manifest
import pictures
from glb import Floats
from manifest import Row, tags
from pictures import ndimage

Mask = NDArray[np.bool_]

FLAT_TOLERANCE = 8.0  # levels of 255 forgiven anywhere
EDGE_TOLERANCE = 0.25  # plus this share of the reference's local contrast, or half a pixel
WRONG_SHARE = 0.01  # wrong pixels forgiven, as a share of the covered area...
WRONG_LIMIT = 30  # ...and never more than this many
COMPARED_SIDE = 256  # larger pictures are averaged down to about this size first
TIMEOUT_S = 30


def premultiplied(path: Path) -> Floats:
    pixels = pictures.read(path).astype(np.float32)
    pixels[..., :3] *= pixels[..., 3:] / 255
    return pixels


def reduced(pixels: Floats) -> Floats:
    step = max(1, round(max(pixels.shape) / COMPARED_SIDE))
    rows, columns = pixels.shape[0] // step, pixels.shape[1] // step
    blocks = pixels[:rows * step, :columns * step].reshape(rows, step, columns, step, 4)
    return np.asarray(blocks.mean(axis=(1, 3)))


def covered_area(reference: Floats) -> int:
    """Pixels that hold artwork: a flat backdrop counts no more than a transparent one."""
    packed = reference.round().astype(np.uint8).view(np.uint32)
    commonest = np.unique(packed, return_counts=True)[1].max()
    return int(min(np.count_nonzero(reference[..., 3]), packed.size - commonest))


def compare(reference: Floats, actual: Floats) -> tuple[Mask, int]:
    """Returns the mask of wrong pixels and how many of them are forgiven."""
    blurred = ndimage.gaussian_filter(actual - reference, (1, 1, 0), mode="constant", truncate=2)
    contrast = ndimage.morphological_gradient(reference, (5, 5, 1), mode="constant").max(axis=2)
    wrong = np.abs(blurred).max(axis=2) > FLAT_TOLERANCE + EDGE_TOLERANCE * contrast
    return wrong, min(WRONG_LIMIT, int(WRONG_SHARE * covered_area(reference)))


def write_diff(path: Path, reference: Floats, actual: Floats, wrong: Mask) -> None:
    """Reference, output and wrong pixels side by side, over grey."""
    panels = [p[..., :3] + 200 * (1 - p[..., 3:] / 255) for p in (reference, actual)]
    panels.append(np.where(wrong[..., None], (255, 0, 0), panels[0] / 4 + 190))
    pictures.write(path, np.hstack(panels).astype(np.uint8))


def failure(row: Row, args: argparse.Namespace) -> str | None:
    """Why the file does not match, or None when all its frames do."""
    width, height = row["size"].split("x")
    with tempfile.TemporaryDirectory() as scratch:
        source = args.corpus / "inputs" / row["file"]
        for frame in row["frames"].split(","):
            name = f"{Path(row['file']).stem}.{frame}.png"
            reference = premultiplied(args.corpus / "references" / name)
            out = Path(scratch, name)
            fields = {"input": source, "out": out, "w": width, "h": height, "frame": frame}
            command = [word.format(**fields) for word in shlex.split(args.run)]
            try:
                status = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True,
                                        timeout=TIMEOUT_S).returncode
            except subprocess.TimeoutExpired:
                return f"frame {frame}: timed out"
            if status != 0:
                return f"frame {frame}: exit status {status}"
            try:
                actual = premultiplied(out)
            except OSError:
                return f"frame {frame}: no readable picture"
            if actual.shape != reference.shape:
                return f"frame {frame}: the size is {actual.shape[1]}x{actual.shape[0]}"
            reference, actual = reduced(reference), reduced(actual)
            wrong, forgiven = compare(reference, actual)
            if wrong.sum() > forgiven:
                if args.diffs:
                    write_diff(args.diffs / name, reference, actual, wrong)
                return f"frame {frame}: {wrong.sum()} wrong pixels, {forgiven} forgiven"
    return None


def score(args: argparse.Namespace) -> float:
    if (args.corpus / "fonts.conf").exists():
        os.environ["FONTCONFIG_FILE"] = str((args.corpus / "fonts.conf").resolve())
    rows = manifest.chosen_rows(args)
    with ThreadPoolExecutor(args.jobs) as pool:
        results = list(zip(rows, pool.map(lambda row: failure(row, args), rows)))
    for tag in sorted(set().union(*map(tags, rows))):
        passes = [why is None for row, why in results if tag in tags(row)]
        print(f"{tag:24} {sum(passes):4} of {len(passes):4}  {sum(passes) / len(passes):6.1%}")
    for row, why in results:
        if why:
            print(f"FAIL {row['file']}: {why}")
    matched = sum(why is None for _, why in results)
    percent = 100 * matched / len(rows)
    print(f"{matched} of {len(rows)} files match ({percent:.1f}%)")
    return percent


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    manifest.add_options(parser)
    parser.add_argument("--run", required=True, help="command with {input} {out} {w} {h} {frame}")
    args = parser.parse_args()
    try:
        return int(score(args) < args.min)
    except (OSError, ValueError, KeyError) as error:
        print(f"score_vector: {type(error).__name__}: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
