"""A word with its place in an image, whether annotated or read."""

import unicodedata
from collections.abc import Iterable
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from shapely import Polygon, STRtree, make_valid

from signsym.base import Array
from signsym.text.layout import arrange

Box = tuple[float, float, float, float]
Point = tuple[float, float]


class Word(NamedTuple):
    """A word's `text`, its `box` (x0, y0, x1, y1) in pixels, and a `confidence` from 0 to 1.

    Its `polygon` follows it more closely: clockwise from its top left as a reader sees it, with as
    many points along the top as along the bottom.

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

    @property
    def shape(self) -> Polygon:
        return make_valid(Polygon(self.outline))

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


def is_text(text: str) -> bool:
    """Whether it has a letter, a digit, or a sign that stands for a word.

    >>> [is_text(text) for text in ("7", "&", "€", "%", "|", "--")]
    [True, True, True, True, False, False]
    """
    return any(c.isalnum() or c in "&%+" or unicodedata.category(c) == "Sc" for c in text)


def box_mask(words: Iterable[Word], shape: tuple[int, ...]) -> Array:
    """True inside the words' boxes."""
    mask = np.zeros(shape[:2], bool)
    for word in words:
        x0, y0, x1, y1 = (max(0, round(edge)) for edge in word.box)
        mask[y0:y1, x0:x1] = True
    return mask


def in_lines(words: Iterable[Word]) -> list[list[Word]]:
    """Lines from the top down as their reader holds them, each in its script's direction."""
    given = list(words)
    lines = arrange([word.text for word in given], [word.outline for word in given])
    return [[given[i] for i in line] for line in lines]


def reading_order(words: Iterable[Word]) -> list[Word]:
    return [word for line in in_lines(words) for word in line]


def merge(words: Iterable[Word]) -> list[Word]:
    """Of words whose outlines overlap, keep the one with the most confident characters.

    The result is in reading order.
    """
    ranked = sorted(words, key=lambda w: -(w.confidence + 0.1) * max(1, len(fold(w.text))))
    shapes = [word.shape for word in ranked]
    tree, kept = STRtree(shapes), np.zeros(len(shapes), bool)
    for i, shape in enumerate(shapes):
        rivals = (shapes[j] for j in tree.query(shape) if kept[j])
        shares = ((shape & other).area / (min(shape.area, other.area) + 1e-9) for other in rivals)
        kept[i] = sum(shares) <= 0.5
    return reading_order(compress(ranked, kept))
