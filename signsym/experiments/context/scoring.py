"""Score the words read against annotated ones: Con-Text's characters, and ICDAR 2015's words."""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from shapely import Polygon, make_valid

from signsym.base import Array
from signsym.text.words import Word, fold


class Counts(NamedTuple):
    matched_characters: int
    true_characters: int
    read_characters: int
    matched_words: int
    true_words: int
    read_words: int


def count_matches(
    read: Sequence[Word], truth: Sequence[Word], illegible: Sequence[Word] = ()
) -> Counts:
    """Match one image's words. Those that lie mostly on illegible text do not count."""
    read = _outside(illegible, _folded(read))
    truth = _folded(truth)
    return Counts(*_characters(read, truth), *_words(read, truth))


def rates(counts: Sequence[Counts]) -> dict[str, tuple[Array, Array]]:
    """Each measure as every image's part and whole, which are summed over the images."""
    hits, true, read, word_hits, true_words, read_words = np.array(counts).T
    return {
        "character rate": (hits, true),
        "character precision": (hits, read),
        "word precision": (word_hits, read_words),
        "word recall": (word_hits, true_words),
        "word F": (2 * word_hits, true_words + read_words),
    }


def _characters(read: list[Word], truth: list[Word]) -> tuple[int, int, int]:
    """Each character read is placed along its word's box, and given to the true word there.

    A true word's matches are its longest common subsequence with the characters that it is given.
    """
    given: list[list[tuple[float, str]]] = [[] for _ in truth]
    for text, (x0, y0, x1, y1), *_ in read:
        for i, character in enumerate(text):
            x = x0 + (i + 0.5) * (x1 - x0) / len(text)
            if (owner := _owner(x, (y0 + y1) / 2, truth)) is not None:
                given[owner].append((x, character))
    matched = sum(
        common_subsequence(word.text, "".join(c for _, c in sorted(characters)))
        for word, characters in zip(truth, given, strict=True)
    )
    return matched, sum(len(w.text) for w in truth), sum(len(w.text) for w in read)


def _words(read: list[Word], truth: list[Word]) -> tuple[int, int, int]:
    """One to one, spelt alike, with an IoU over 0.5. Short words and other scripts are ignored."""
    wanted = [word for word in truth if _is_scored(word)]
    ignored = [word for word in truth if not _is_scored(word)]
    found = _outside(ignored, [word for word in read if _is_scored(word)])
    left = list(wanted)
    for word in found:
        twins = (true for true in left if true.text == word.text and _iou(word, true) > 0.5)
        if twin := next(twins, None):
            left.remove(twin)
    return len(wanted) - len(left), len(wanted), len(found)


def _folded(words: Sequence[Word]) -> list[Word]:
    return [word._replace(text=fold(word.text)) for word in words if fold(word.text)]


def _is_scored(word: Word) -> bool:
    latin = (c.isascii() or unicodedata.name(c, "").startswith("LATIN") for c in word.text)
    return len(word.text) >= 3 and all(latin)


def _outside(regions: Sequence[Word], words: list[Word]) -> list[Word]:
    shapes = list(map(_shape, regions))
    return [
        word
        for word, own in zip(words, map(_shape, words), strict=True)
        if not any(own.intersection(shape).area > 0.5 * own.area for shape in shapes)
    ]


def _iou(a: Word, b: Word) -> float:
    one, other = _shape(a), _shape(b)
    return one.intersection(other).area / max(one.union(other).area, 1e-9)


def _shape(word: Word) -> Polygon:
    return make_valid(Polygon(word.outline))


def common_subsequence(a: str, b: str) -> int:
    """The length of the longest common subsequence."""
    row = [0] * (len(b) + 1)
    for character in a:
        above = row.copy()
        for j, other in enumerate(b):
            row[j + 1] = above[j] + 1 if character == other else max(row[j], above[j + 1])
    return row[-1]


def _owner(x: float, y: float, truth: Sequence[Word]) -> int | None:
    """The true word at a point. Boxes reach half their height sideways; the nearest wins."""
    near = [
        (max(x0 - x, x - x1, 0), abs(y - (y0 + y1) / 2), i)
        for i, (_, (x0, y0, x1, y1), *_) in enumerate(truth)
        if y0 <= y <= y1 and x0 - (y1 - y0) / 2 <= x <= x1 + (y1 - y0) / 2
    ]
    return min(near)[2] if near else None
