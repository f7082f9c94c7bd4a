"""A word with its place in an image, whether annotated or read."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from signsym.base import Array
from signsym.io.images import working_side

Box = tuple[float, float, float, float]


class Word(NamedTuple):
    text: str
    box: Box
    confidence: float = 1.0

    def scaled(self, factor: float) -> "Word":
        x0, y0, x1, y1 = (factor * edge for edge in self.box)
        return self._replace(box=(x0, y0, x1, y1))


class Case(NamedTuple):
    """A scene at working size."""

    image: Array
    words: list[Word]
    probability: Array  # from a forest that did not train on it
    strokes: Array | None = None  # its text pixels, where they are known


def in_working_size(words: list[Word], image: Array, side: int) -> list[Word]:
    return [
        word.scaled(working_side(image.shape[:2], side) / max(image.shape[:2])) for word in words
    ]


def fold(text: str) -> str:
    """Lower case, letters and digits only."""
    return "".join(c for c in text.casefold() if c.isalnum())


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
