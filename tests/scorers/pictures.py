"""What the scorers do with pictures. Only this file uses Pillow and SciPy, which have no types."""

from __future__ import annotations

import io
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image  # type: ignore[import]
from scipy import ndimage as ndimage  # type: ignore[import]  # noqa: F401

from glb import Floats

Codes = NDArray[np.uint8]


def read(file: Path | io.BytesIO) -> Codes:
    """The RGBA bytes of an image file, in the shape (height, width, 4)."""
    with Image.open(file) as image:
        return np.array(image.convert("RGBA"))


def write(path: Path, codes: Codes) -> None:
    """Saves RGB bytes, and makes the folder if it is missing."""
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(codes).save(path)


def encode(codes: Codes, kind: str, size: tuple[int, int] | None = None) -> io.BytesIO:
    """The contents of an image file, resized first if a width and a height are given."""
    image, file = Image.fromarray(codes), io.BytesIO()
    (image.resize(size, Image.Resampling.LANCZOS) if size else image).save(file, kind, quality=90)
    return file


def linear(srgb: Floats) -> Floats:
    return np.where(srgb <= 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4)


def encoded(light: Floats) -> Floats:
    light = np.clip(light, 0, 1)
    return np.where(light <= 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)


def to_codes(levels: Floats) -> Codes:
    codes: Codes = np.round(255 * levels).astype(np.uint8)
    return codes


def from_srgb(codes: Codes) -> Floats:
    """The linear levels of 8-bit sRGB codes."""
    return linear(np.arange(256) / 255)[codes]


def to_srgb(light: Floats) -> Codes:
    """The 8-bit sRGB codes of linear levels."""
    return to_codes(encoded(light))
