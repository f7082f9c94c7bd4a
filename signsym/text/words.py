"""A word with its place in an image, whether annotated or read."""

import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from signsym.base import Array

Box = tuple[float, float, float, float]


Point = tuple[float, float]


class Word(NamedTuple):
    """A word's `text`, its `box` (x0, y0, x1, y1) in pixels, and a `confidence` from 0 to 1.

    Its `polygon` follows it more closely, clockwise from where its first letter has its top left.

    >>> Word("OPEN", (10, 20, 90, 45), 0.9).scaled(2).box
    (20, 40, 180, 90)
    """

    text: str
    box: Box
    confidence: float = 1.0
    polygon: tuple[Point, ...] = ()

    @classmethod
    def within(cls, text: str, polygon: ArrayLike, confidence: float = 1.0) -> "Word":
        """A word from its outline: x and y of each point in turn."""
        points = np.reshape(polygon, (-1, 2))
        box = (*points.min(axis=0).tolist(), *points.max(axis=0).tolist())
        return cls(text, box, confidence, tuple(map(tuple, points.tolist())))

    @property
    def outline(self) -> Array:
        """Rows of (x, y): the polygon, or the box of a word that has none."""
        x0, y0, x1, y1 = self.box
        return np.array(self.polygon or ((x0, y0), (x1, y0), (x1, y1), (x0, y1)))

    def scaled(self, factor: float) -> "Word":
        return Word.within(self.text, factor * self.outline, self.confidence)


def fold(text: str) -> str:
    """Lower case, letters and digits only. A letter keeps its marks, such as vowel signs.

    >>> fold("Cafe\u0301 1!"), fold("किताब")
    ('café1', 'किताब')
    """
    kept: list[str] = []
    attached = False
    for character in unicodedata.normalize("NFC", text.casefold()):
        attached = character.isalnum() or (attached and unicodedata.category(character)[0] == "M")
        if attached:
            kept.append(character)
    return "".join(kept)


def box_mask(words: Iterable[Word], shape: tuple[int, ...]) -> Array:
    """True inside the words' boxes."""
    mask = np.zeros(shape[:2], bool)
    for word in words:
        x0, y0, x1, y1 = (max(0, round(edge)) for edge in word.box)
        mask[y0:y1, x0:x1] = True
    return mask


def shared_area(a: Box, b: Box) -> float:
    return max(0, min(a[2], b[2]) - max(a[0], b[0])) * max(0, min(a[3], b[3]) - max(a[1], b[1]))


def area(box: Box) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])


def reading_order(words: Iterable[Word]) -> list[Word]:
    """Top to bottom, and left to right among the words of one row."""
    rows: list[list[Word]] = []
    for word in sorted(words, key=lambda w: w.box[1] + w.box[3]):
        if rows and (word.box[1] + word.box[3]) / 2 < rows[-1][0].box[3]:
            rows[-1].append(word)
        else:
            rows.append([word])
    return [word for row in rows for word in sorted(row, key=lambda w: w.box[0])]


def merge(words: Iterable[Word]) -> list[Word]:
    """Of words that overlap, keep the one with the most confident characters."""
    kept: list[Word] = []
    for word in sorted(words, key=lambda w: -(w.confidence + 0.1) * len(fold(w.text))):
        if not any(
            shared_area(word.box, k.box) > 0.5 * min(area(word.box), area(k.box)) for k in kept
        ):
            kept.append(word)
    return reading_order(kept)
