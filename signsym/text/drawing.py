"""Words drawn on their photograph."""

from collections.abc import Iterable

import numpy as np
from PIL import Image, ImageDraw, ImageFont, features

from signsym.base import Array
from signsym.text.layout import right_to_left
from signsym.text.words import Word

ORANGE = (230, 159, 0)


def with_words(image: Array, words: Iterable[Word]) -> Array:
    """A copy of a photograph with each word outlined, and written above if the font can show it."""
    from matplotlib import ft2font, get_data_path  # slow to import, and plain reading needs none

    file, scale = f"{get_data_path()}/fonts/ttf/DejaVuSans.ttf", max(image.shape[:2]) / 640
    font, glyphs = ImageFont.truetype(file, max(8, 15 * scale)), ft2font.FT2Font(file).get_charmap()
    drawn = Image.fromarray(image)
    pen = ImageDraw.Draw(drawn)
    for word in words:
        points = word.outline.ravel().tolist()
        pen.line(points + points[:2], ORANGE, max(1, round(2 * scale)))
        in_order = features.check("raqm") or not right_to_left(word.text)
        if in_order and all(ord(character) in glyphs for character in word.text):
            corner = points[0], max(0, points[1] - 1.2 * font.size)
            pen.rectangle(pen.textbbox(corner, word.text, font, stroke_width=1), ORANGE)
            pen.text(corner, word.text, "black", font)
    return np.array(drawn)
