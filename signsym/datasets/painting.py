"""Paint cluttered scenes and signs, for the demo's photographs."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from signsym.base import Array
from signsym.text.arcs import STRAIGHT, Arc, as_rows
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


class Pose(NamedTuple):
    x: float  # of the sign's middle
    degrees: float  # anticlockwise
    bend: float  # in radians, from end to end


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


def paint_sign(
    image: Array,
    rng: Rng,
    text: list[str],
    band: tuple[int, int],
    size: int,
    pose: Pose | None = None,
) -> Sign:
    """A line of words between two rows of the image, mostly on a board; nearly level, or posed."""
    height, width = image.shape[:2]
    name, room = str(rng.choice(FONTS)), (0.38 if pose else 0.85) * width
    size = min(size, int(room * size / _font(name, size).getlength("  ".join(text))))
    font = _font(name, size)
    length = font.getlength("  ".join(text))
    x = rng.uniform(0.04 * width, 0.96 * width - length)
    y = rng.uniform(band[0], max(band[0], band[1] - 1.3 * size))
    middle, degrees, bend = pose or (x + length / 2, rng.normal(0, 3), 0)
    arc = Arc(
        complex(middle, y + size / 2), np.exp(-1j * np.radians(degrees)), bend / length or STRAIGHT
    )
    centre = complex(length / 2 + size, 1.5 * size)  # of the words, on a straight strip

    def placed(box: Sequence[float]) -> Array:
        along = np.linspace(box[0], box[2], 7 if bend else 2)
        outline = np.concatenate([along + 1j * box[1], along[::-1] + 1j * box[3]])
        return np.rint(as_rows(arc.to_image(outline - centre))).astype(np.int32)

    board = placed((0.5 * size, 0.8 * size, length + 1.5 * size, 2.4 * size))
    ground, ink = np.array(colour(rng)), np.array(colour(rng))
    # Dark on light or light on dark, and now and then barely so.
    ink = (
        ink - ink.mean() + ground.mean() + rng.uniform(25, 170) * (1 if ground.mean() < 128 else -1)
    ).clip(0, 255)
    if rng.random() < 0.85:
        cv2.fillPoly(image, [board], ground.tolist())
        cv2.polylines(image, [board], True, colour(rng), int(rng.integers(1, 4)))
    words, strip, left = [], Image.new("L", (int(2 * centre.real), 3 * size)), float(size)
    for word in text:
        layer = Image.new("L", strip.size)
        ImageDraw.Draw(layer).text((left, size), word, 255, font)
        words.append(Word.within(word, placed(layer.getbbox() or (0, 0, 0, 0))))
        strip.paste(255, mask=layer)
        left += font.getlength(word + "  ")
    x0, y0, w, h = cv2.boundingRect(board.clip(0, (width - 1, height - 1)).astype(np.int32))
    at = arc.from_image(np.arange(x0, x0 + w) + 1j * np.arange(y0, y0 + h)[:, None]) + centre
    cover = np.zeros((height, width), np.uint8)
    cover[y0 : y0 + h, x0 : x0 + w] = cv2.remap(
        np.asarray(strip), np.float32(at.real), np.float32(at.imag), cv2.INTER_LINEAR
    )
    inked = cover > 0
    image[inked] += (ink - image[inked]) * (cover[inked, None] / 255)
    return Sign(words, cover > 127)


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
