"""Paint cluttered scenes and signs, for the demo's photographs."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from signsym.base import Array
from signsym.text.words import Word

# Fonts that come with matplotlib, so that every machine paints the same letters.
FONTS = (
    "DejaVuSans",
    "DejaVuSans-Bold",
    "DejaVuSans-BoldOblique",
    "DejaVuSerif",
    "DejaVuSerif-Bold",
    "DejaVuSansMono-Bold",
    "STIXGeneralBol",
    "STIXGeneralBolIta",
)
Rng = np.random.Generator


class Sign(NamedTuple):
    words: list[Word]
    strokes: Array


def colour(rng: Rng) -> list[float]:
    return (rng.uniform(20, 235) + rng.normal(0, 35, 3)).clip(0, 255).tolist()


def clutter(rng: Rng, width: int, height: int, things: int = 14) -> Array:
    """Sky and ground with walls, windows, railings and foliage, as float32 RGB."""
    image = cv2.resize(
        np.array([[colour(rng)], [colour(rng)], [colour(rng)]], np.float32), (width, height)
    )
    for _ in range(things):
        x, y = rng.integers(-40, (width, height)).tolist()
        w, h = rng.integers(30, (width // 2, height // 2)).tolist()
        texture(
            image,
            rng,
            (x, y, x + w, y + h),
            int(rng.integers(5)),
            int(rng.integers(8, 30)),
            colour(rng),
        )
    return image


def texture(
    image: Array,
    rng: Rng,
    box: tuple[int, int, int, int],
    kind: int,
    pitch: int,
    paint: list[float],
) -> None:
    """Cover a box with a wall (0), bricks (1), windows (2), railings (3) or foliage (4)."""
    x0, y0, x1, y1 = box
    other = colour(rng)
    if kind < 3:
        cv2.rectangle(image, (x0, y0), (x1, y1), paint, -1)
    for row, y in enumerate(range(y0, y1, pitch)):
        for x in range(x0 + row % 2 * pitch * (kind == 1), x1 - pitch, 2 * pitch):
            if kind == 1:
                cv2.rectangle(image, (x, y), (x + 2 * pitch, y + pitch), other, 1)
            elif kind == 2 and row % 2:
                cv2.rectangle(
                    image,
                    (x + pitch // 2, y - pitch // 2),
                    (x + 3 * pitch // 2, y + pitch // 2),
                    other,
                    -1,
                )
            elif kind == 3:
                cv2.line(image, (x, y), (x, y + pitch), paint, 1 + pitch // 8)
            elif kind == 4:
                for dx, dy, light in rng.normal(0, (pitch, pitch, 30), (6, 3)):
                    cv2.circle(
                        image,
                        (int(x + dx), int(y + dy)),
                        1 + pitch // 4,
                        [c + light for c in paint],
                        -1,
                    )


def paint_sign(image: Array, rng: Rng, text: list[str], band: tuple[int, int], size: int) -> Sign:
    """A line of words between two rows of the image, mostly on a board, and somewhat turned."""
    height, width = image.shape[:2]
    name = str(rng.choice(FONTS))
    size = min(size, int(0.85 * width * size / _font(name, size).getlength("  ".join(text))))
    font = _font(name, size)
    length = font.getlength("  ".join(text))
    x = rng.uniform(0.04 * width, 0.96 * width - length)
    y = rng.uniform(band[0], max(band[0], band[1] - 1.3 * size))
    turn = cv2.getRotationMatrix2D((x + length / 2, y + size / 2), rng.normal(0, 3), 1)
    ground, ink = np.array(colour(rng)), np.array(colour(rng))
    # Dark on light or light on dark, and now and then barely so.
    ink = (
        ink - ink.mean() + ground.mean() + rng.uniform(25, 170) * (1 if ground.mean() < 128 else -1)
    ).clip(0, 255)
    if rng.random() < 0.85:
        left = x - 0.5 * size
        right = x + length + 0.5 * size
        top = y - 0.2 * size
        bottom = y + 1.4 * size
        board = np.rint(
            np.array([[left, top, 1], [right, top, 1], [right, bottom, 1], [left, bottom, 1]])
            @ turn.T
        ).astype(np.int32)
        cv2.fillPoly(image, [board], ground.tolist())
        cv2.polylines(image, [board], True, colour(rng), int(rng.integers(1, 4)))
    words, strokes = [], np.zeros((height, width), bool)
    for word in text:
        layer = Image.new("L", (width, height))
        ImageDraw.Draw(layer).text((x, y), word, 255, font)
        cover = cv2.warpAffine(np.asarray(layer), turn, (width, height))
        left, top, w, h = cv2.boundingRect(cover)
        inked = cover > 0
        image[inked] += (ink - image[inked]) * (cover[inked, None] / 255)
        words += [Word(word, (left, top, left + w, top + h))] * bool(w)
        strokes |= cover > 127
        x += font.getlength(word + "  ")
    return Sign(words, strokes)


def photograph(image: Array, rng: Rng) -> Array:
    """What a camera adds: uneven light, blur and grain."""
    light = cv2.resize(
        rng.uniform(0.6, 1.2, (3, 4)).astype(np.float32),
        image.shape[1::-1],
        interpolation=cv2.INTER_CUBIC,
    )
    blurred = cv2.GaussianBlur(image * light[..., None], (0, 0), rng.uniform(0.5, 1.2))
    return (
        (blurred + 3 * rng.standard_normal((*image.shape[:2], 1), np.float32))
        .clip(0, 255)
        .astype(np.uint8)
    )


@cache
def _font(name: str, size: int) -> ImageFont.FreeTypeFont:
    path = files("matplotlib") / "mpl-data" / "fonts" / "ttf" / f"{name}.ttf"
    return ImageFont.truetype(str(path), size, layout_engine=ImageFont.Layout.BASIC)
