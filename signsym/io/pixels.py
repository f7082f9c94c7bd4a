"""Pixels of any colour mode, depth and transparency as uint8 RGB."""

from collections.abc import Callable

import numpy as np
from PIL import Image

from signsym.base import Array

STRIP = 2**22  # pixels converted at a time, so that a huge image is not held many times over


def to_rgb(image: Image.Image) -> Array:
    if image.mode.startswith(("I", "F")):  # Pillow would clip these at 255
        deep = _in_strips(image, lambda strip: strip)
        clear = image.info.get("transparency")
        alpha = None if clear is None else Image.fromarray(deep != clear)
        image = Image.fromarray(to_eight_bits(deep))
        if alpha:
            image.putalpha(alpha)
    if not image.has_transparency_data:
        return _in_strips(image, lambda strip: strip.convert("RGB"))
    colour = (_backdrop(image),) * 3 + (255,)

    def flatten(strip: Image.Image) -> Image.Image:
        backdrop = Image.new("RGBA", strip.size, colour)
        return Image.alpha_composite(backdrop, strip.convert("RGBA")).convert("RGB")

    return _in_strips(image, flatten)


def from_samples(samples: Array) -> Image.Image:
    """An 8-bit image from grey or RGB samples of any type, with or without alpha after them."""
    samples = np.atleast_3d(samples)
    bands = samples.shape[2]
    image = Image.fromarray(to_eight_bits(samples[..., :3] if bands > 2 else samples[..., 0]))
    if bands in (2, 4):
        image.putalpha(Image.fromarray(to_eight_bits(samples[..., -1])))
    return image


def to_eight_bits(deep: Array) -> Array:
    """Integers or floats of any range as uint8. What is not a number becomes black.

    >>> to_eight_bits(np.array([[0, 512, 1023]], np.uint16)).tolist()
    [[0, 128, 255]]
    """
    black, white = _black_and_white(deep)
    pixels = np.empty(deep.shape, np.uint8)
    for rows in _strips(len(deep), deep[0].size):
        strip = np.nan_to_num(deep[rows].astype(float), nan=black).clip(black, white)
        pixels[rows] = np.rint((strip - black) * (255 / (white - black)))
    return pixels


def _black_and_white(deep: Array) -> tuple[float, float]:
    """Files seldom say how much of their range they use, so their values must."""
    finite = np.isfinite(deep)
    if not finite.any():
        return 0, 1
    first = deep.flat[finite.argmax()]
    low, high = (float(end(deep, where=finite, initial=first)) for end in (np.min, np.max))
    black = min(low, 0)
    step = 1 + deep.size // STRIP
    bright = float(np.quantile(np.append(deep[::step][finite[::step]], low), 0.999))
    if low < bright and bright - black < (high - black) / 16:
        high = bright  # a hot pixel or a highlight must not darken all the rest
    usual = (2**bits - 1 for bits in (1, *range(8, 17)))
    white = next((white for white in usual if white / 2 < high <= white and low >= 0), high)
    if 0 < high - low < (white - black) / 16:
        return low, high  # a narrow band far from zero, as from a thermal camera
    return black, white if white > black else black + 1


def _backdrop(image: Image.Image) -> int:
    """The grey to put behind a transparent image, so that black and white ink both show."""
    both = _in_strips(image, lambda strip: strip.convert("RGBA").convert("LA"))
    grey, alpha = both[..., 0], both[..., 1]
    solid = grey[alpha > alpha.max() // 2]
    if not solid.size:
        return 255
    if solid.size > grey.size / 2 and np.ptp(solid) > 64:
        return int(np.median(solid, overwrite_input=True))  # it brings its own paper
    return 0 if solid.mean() > 160 else 255


def _in_strips(image: Image.Image, convert: Callable[[Image.Image], Image.Image]) -> Array:
    corner = np.asarray(convert(image.crop((0, 0, 1, 1))))
    pixels = np.empty((image.height, image.width, *corner.shape[2:]), corner.dtype)
    for rows in _strips(image.height, image.width):
        pixels[rows] = convert(image.crop((0, rows.start, image.width, rows.stop)))
    return pixels


def _strips(height: int, width: int) -> list[slice]:
    step = max(1, STRIP // width)
    return [slice(top, min(top + step, height)) for top in range(0, height, step)]
