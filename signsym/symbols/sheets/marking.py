"""A sheet with the symbols that were found drawn on it."""

from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np
from matplotlib import colormaps, get_data_path
from PIL import Image, ImageDraw, ImageFont

from signsym.base import Array

COLOURS = [tuple(round(255 * c) for c in colormaps["tab10"](i)[:3]) for i in range(10)]


def with_symbols(image: Array, symbols: Sequence[dict[str, Any]], classes: Sequence[Any]) -> Array:
    """A paler copy of an RGB sheet, with each symbol boxed and named in its class's colour."""
    drawn = Image.fromarray(cv2.convertScaleAbs(image, alpha=0.6, beta=102))
    boxes = np.reshape([symbol["box"] for symbol in symbols], (-1, 4))
    side = float(np.median((boxes[:, 2:] - boxes[:, :2]).max(axis=1))) if len(boxes) else 0
    font = ImageFont.truetype(f"{get_data_path()}/fonts/ttf/DejaVuSans.ttf", max(10, side / 4))
    pen = ImageDraw.Draw(drawn)
    for symbol, box in zip(symbols, boxes.tolist(), strict=True):
        colour = COLOURS[list(classes).index(symbol["label"]) % len(COLOURS)]
        pen.rectangle(box, outline=colour, width=max(1, round(side / 30)))
        corner, name = (box[0], max(0, box[1] - 1.2 * font.size)), str(symbol["label"])
        pen.rectangle(pen.textbbox(corner, name, font, stroke_width=1), colour)
        pen.text(corner, name, "white", font)
    return np.asarray(drawn)
