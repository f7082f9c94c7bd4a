"""Put words into lines, and lines into reading order, at any tilt.

An outline runs along a word's top from left to right, as its reader sees it, and back along its
bottom. So it tells which way the word runs, and which way is down.
"""

import unicodedata
from collections.abc import Sequence
from itertools import groupby

import numpy as np

from signsym.base import Array

PARALLEL = 0.7  # the least cosine between words that run the same way
MAX_GROWTH = 2.5  # in height, between neighbours in a line


def arrange(texts: Sequence[str], outlines: Sequence[Array]) -> list[list[int]]:
    """The words' numbers, line by line. Each outline is an array of (x, y) rows.

    Upside down, the word on the right comes first:

    >>> box = np.array([[40, 10], [0, 10], [0, 0], [40, 0]])
    >>> arrange(["BAKERY", "CORNER"], [box, box + (50, 0)])
    [[1, 0]]
    """
    if not texts:
        return []
    starts, ends, heights = map(np.array, zip(*map(_spine, outlines), strict=True))
    following = _neighbours(starts, ends, heights)
    lines = [[i] for i in sorted(set(range(len(texts))) - set(following.values()))]
    for line in lines:
        while line[-1] in following:
            line.append(following[line[-1]])
    # Down is across the way that most of the text runs.
    spans = ends - starts
    agree = (_unit(spans) * _unit(spans).conj()[:, None]).real > PARALLEL
    along = max(agree @ spans, key=abs)
    lines.sort(key=lambda line: ((starts + ends)[line].mean() * along.conjugate()).imag)
    return [_as_spoken(line, texts) for line in lines]


def right_to_left(text: str) -> bool:
    return any(unicodedata.bidirectional(character) in ("R", "AL") for character in text)


def _spine(outline: Array) -> tuple[complex, complex, float]:
    """The middles of a word's left and right edges, as x + iy, and its height."""
    points, half = outline @ (1, 1j), len(outline) // 2
    left, right = points[[0, -1]], points[[half - 1, half]]
    return left.mean(), right.mean(), (abs(left[0] - left[1]) + abs(right[0] - right[1])) / 2


def _unit(vectors: Array) -> Array:
    return vectors / np.maximum(abs(vectors), 1e-9)


def _neighbours(starts: Array, ends: Array, heights: Array) -> dict[int, int]:
    """The word to the right of each that has one. The closest pairs are joined first."""
    spans, pairs = ends - starts, []
    for i, (span, height) in enumerate(zip(spans, heights, strict=True)):
        along = _unit(span + spans).conj()  # the longer word knows the direction better
        gap, taller = (starts - ends[i]) * along, np.maximum(height, heights)
        fits = (
            ((_unit(span).conjugate() * _unit(spans)).real > PARALLEL)
            & (((starts + ends - starts[i] - ends[i]) * along).real > 0)
            & (abs(gap.imag) < 0.5 * taller)
            & (taller < MAX_GROWTH * np.minimum(height, heights))
        )
        pairs += [(gap[j].real + abs(gap[j].imag), i, int(j)) for j in np.flatnonzero(fits)]
    following: dict[int, int] = {}
    taken = set()
    for _, i, j in sorted(pairs):
        if i not in following and j not in taken:
            last = j
            while last in following:
                last = following[last]
            if last != i:  # words around a seal would close a ring
                following[i] = j
                taken.add(j)
    return following


def _as_spoken(line: list[int], texts: Sequence[str]) -> list[int]:
    """Reverse the runs of Hebrew or Arabic; and the whole line, if it is mostly in those."""
    lettered = [i for i in line if any(map(str.isalpha, texts[i]))]
    backwards = {i: right_to_left(texts[i]) for i in lettered}
    mostly = 2 * sum(backwards.values()) >= max(len(lettered), 1)
    for before, i in zip([-1, *line], line, strict=False):
        # A number goes with the line, unless it follows a word that runs to the right.
        backwards.setdefault(i, mostly and backwards.get(before, True))
    runs = [list(run)[:: -1 if back else 1] for back, run in groupby(line, backwards.get)]
    return [i for run in runs[:: -1 if mostly else 1] for i in run]
