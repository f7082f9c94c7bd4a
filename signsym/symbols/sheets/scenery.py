"""What a sheet holds beside its symbols: wires, walls, words and frames, drawn at random."""

from functools import cache
from importlib.resources import files
from string import ascii_letters, ascii_uppercase, digits

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from signsym.base import Array
from signsym.symbols.copies import WAYS

# They come with matplotlib, so that every machine draws the same letters.
FONTS = (
    "DejaVuSans DejaVuSans-Bold DejaVuSansMono DejaVuSerif STIXGeneral STIXGeneralBol "
    "STIXGeneralItalic STIXGeneralBolIta cmss10 cmtt10"
).split()
WORDS = 600


def draw_wire(
    page: Array, start: Array, way: Array, pen: float, reach: float, rng: Generator
) -> None:
    """Straight on from `start`, then at times round a corner, with a dot where another joins."""
    end = start + way * reach * rng.uniform(0.1, 1)
    _draw_line(page, start, end, pen, rng.random() < 0.06)
    across, chance = np.array([-way[1], way[0]]) * rng.choice([-1, 1]), rng.random()
    if chance < 0.55:
        back = end - across * reach * rng.random() * (chance < 0.25)
        _draw_line(page, back, end + across * reach * rng.uniform(0.2, 1.2), pen, False)
    if chance < 0.14:
        cv2.circle(page, _whole(end), round(pen * rng.uniform(1.2, 2.3)), 255, cv2.FILLED)
    if chance > 0.97:
        head = end + pen * rng.uniform(1, 2) * np.array([across, -across, 3 * way])
        cv2.fillPoly(page, [head.round().astype(np.int32)], 255)


def draw_frames(page: Array, pen: float, size: float, rng: Generator) -> None:
    """Loose wires, and at times solid or hollow walls, to suit symbols of `size`."""
    corner, count = np.array(page.shape[::-1]), page.size / (4 * size) ** 2
    for _ in range(rng.poisson(count)):
        draw_wire(page, rng.random(2) * corner, rng.choice(WAYS), pen, 4 * size, rng)
    if rng.random() < 0.7:
        return
    wall, walls = rng.choice([pen, 2 * pen, size * rng.uniform(0.15, 0.4)]), np.zeros_like(page)
    for _ in range(rng.poisson(count / 2)):
        at, way = rng.random(2) * corner, rng.choice(WAYS)
        for _ in range(rng.integers(1, 5)):
            end = at + way * size * rng.uniform(1.5, 6)
            low, high = np.sort([at, end], axis=0)
            cv2.rectangle(walls, _whole(low - wall / 2), _whole(high + wall / 2 - 1), 255, -1)
            at, way = end, np.array([-way[1], way[0]])
    if rng.random() < 0.5:
        walls -= cv2.erode(walls, np.ones((2 * round(pen) + 1,) * 2, np.uint8))
    np.maximum(page, walls, out=page)


def any_label(height: float, rng: Generator) -> Array:
    """The ink of a short word or number, with capitals about so high."""
    word = _word(int(rng.integers(WORDS)))
    zoom = height / 22 * np.array([rng.uniform(0.75, 1.15), 1])
    size = (word.shape[::-1] * zoom).astype(int).clip(1).tolist()
    word = cv2.resize(word, size, interpolation=cv2.INTER_AREA)
    return np.rot90(word) if rng.random() < 0.12 else word


@cache
def _word(number: int) -> Array:
    rng = np.random.default_rng(number)
    kinds = ascii_uppercase, digits, digits, ascii_letters, "+-=.()/"
    parts = [rng.choice(list(kinds[i]), rng.integers(1, 3)) for i in rng.integers(5, size=3)]
    text = "".join(np.concatenate(parts[: rng.integers(1, 4)]))
    image = Image.new("L", (200, 48))
    ImageDraw.Draw(image).text((2, 2), text, 255, _font(str(rng.choice(FONTS))))
    return np.asarray(image.crop(image.getbbox()))


@cache
def _font(name: str) -> ImageFont.FreeTypeFont:
    path = files("matplotlib") / "mpl-data" / "fonts" / "ttf" / f"{name}.ttf"
    return ImageFont.truetype(str(path), 32, layout_engine=ImageFont.Layout.BASIC)


def _draw_line(page: Array, start: Array, end: Array, pen: float, dashed: bool) -> None:
    pieces = 1 + 2 * int(dashed * np.hypot(*(end - start)) / (7 * pen))
    step = (end - start) / pieces
    for i in range(0, pieces, 2):
        ends = _whole(start + i * step), _whole(start + (i + 1) * step)
        cv2.line(page, *ends, 255, max(1, round(pen) - 1))  # OpenCV draws a pixel wider


def _whole(point: Array) -> list[int]:
    return [round(point[0]), round(point[1])]
