"""Every place on a sheet where one of the legend's shapes fits, at any size and angle."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple, Self

import numpy as np

from signsym.base import Array
from signsym.runtime.parallel import in_threads
from signsym.symbols.copies import WAYS
from signsym.symbols.sheets.fitting import CUES, agreements, fit
from signsym.symbols.sheets.guessing import CELL, REACH, Views, guess
from signsym.symbols.sheets.judges import judge
from signsym.symbols.sheets.shapes import FINE, Shapes
from signsym.symbols.sheets.strokes import Buckets, find_strokes, in_buckets, thinned

SIZES = 20 * 1.26 ** np.arange(18)  # of symbols, in pixels of a pen PEN wide
AT_ONCE = 50_000  # points
RIVALS, BEHIND = 5, 0.22  # guesses that are fitted at one place and size, and by how much at most
STRONG = 0.95  # a guess's score
PROMISING, HOPELESS = -4.5, -7  # log-odds
SECOND_TRIES = 14  # at a promising place
MOST_STRETCH = 1.7
POSES = np.array(
    [np.diag(signs)[order, :] for signs in product((1, -1), repeat=2) for order in ([0, 1], [1, 0])]
)
EDGES = np.array(  # of a box from -1 to 1: as it is, and with each edge moved in and out
    [
        [[1 + abs(x) * by, 0, x * by], [0, 1 + abs(y) * by, y * by], [0, 0, 1]]
        for (x, y), by in [((0, 0), 0), *product(WAYS, (-0.14, 0.14))]
    ]
)


class Matches(NamedTuple):
    shapes: Array
    maps: Array  # 2 x 3, from the shape to the sheet
    cues: Array
    odds: Array  # log-odds that it is right, by its fit alone

    def take(self, rows: Array) -> Self:
        return type(self)(*(part[rows] for part in self))

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def outlines(self, shapes: Shapes) -> Array:
        return shapes.outlines[self.shapes] @ self.maps[:, :, :2].mT + self.maps[:, None, :, 2]


def match(ink: Array, shapes: Shapes, views: Views) -> Matches:
    points = find_strokes(ink)
    sizes = SIZES[1.3 * max(ink.shape) > SIZES] if len(points) else SIZES[:0]

    def search(size: float) -> Matches:
        coarse = in_buckets(thinned(points, CELL * size), REACH * size / 2)
        fine = in_buckets(thinned(points, max(FINE * size, 1.0)), REACH * size / 2)
        parts = []
        for start in range(0, len(coarse.points), AT_ONCE):
            guesses = guess(coarse, size, views, start, min(start + AT_ONCE, len(coarse.points)))
            guesses = _worth_fitting(guesses, size)
            first = _judged(fit(guesses, fine, shapes, ink), shapes)
            others = _second_tries(first, size, fine, shapes)
            parts += [first, _judged(fit(others, fine, shapes, ink), shapes)]
        return Matches.joined(parts)

    nothing = _judged((np.zeros((0, 8), np.float32), np.zeros((0, len(CUES)))), shapes)
    return Matches.joined([nothing, *in_threads(search, sizes.tolist(), len(points) > 2000)])


def _judged(fitted: tuple[Array, Array], shapes: Shapes) -> Matches:
    rows, measured = (part[fitted[0][:, 0] > 0] for part in fitted)
    numbers, maps = rows[:, 1].astype(int), rows[:, 2:].reshape(-1, 2, 3)
    width, height = np.linalg.norm(maps[:, :, :2], axis=1).T
    slant = abs(np.sin(2 * np.arctan2(maps[:, 1, 0], maps[:, 0, 0])))
    cues = np.column_stack(
        [
            measured[:, 0],
            np.log(1.02 - measured[:, 1]),
            np.sqrt(measured[:, 2:7]),
            measured[:, 7],
            abs(np.log(width / height)),
            np.minimum(slant, 0.3),
            np.log(shapes.counts[numbers, 0].clip(1)),
            np.log(width * height) / 2,
        ]
    )
    odds = judge("fit", cues)
    return Matches(numbers, maps, cues, odds).take(odds > HOPELESS)


def _worth_fitting(guesses: Array, size: float) -> Array:
    """A few in each place; and of strong ones more, as close parallel lines mislead a fit."""
    scores, shapes, a, b, x, c, d, y = guesses.T
    quarters = np.rint(np.arctan2(c, a) * 2 / np.pi) % 4
    poses = 8 * shapes + 2 * quarters + (a * d < b * c)
    strong = np.flatnonzero(scores > STRONG)
    more = _likeliest(scores[strong], poses[strong], x[strong], y[strong], size / 12, 2)
    return guesses[np.union1d(_likeliest(scores, poses, x, y, 0.4 * size, RIVALS), strong[more])]


def _likeliest(scores: Array, numbers: Array, x: Array, y: Array, side: float, most: int) -> Array:
    """The rows that are their shape's best in a square, for its few best shapes."""
    order = np.argsort(-scores, kind="stable")
    column, row = ((at[order] / side + 32).astype(np.int64) for at in (x, y))
    squares = column << 20 | row
    firsts = np.unique(squares << 20 | numbers[order].astype(np.int64), return_index=True)[1]
    firsts = firsts[np.lexsort([firsts, squares[firsts]])]
    rows, leaders = order[firsts], squares[firsts].searchsorted(squares[firsts])
    ranks = np.arange(len(rows)) - leaders
    return rows[(ranks < most) & (scores[rows] > scores[rows[leaders]].clip(max=1) - BEHIND)]


def _second_tries(found: Matches, size: float, buckets: Buckets, shapes: Shapes) -> Array:
    """A promising place may hold another shape, or another pose. Each is laid in its box."""
    found = found.take(found.odds > PROMISING)
    x, y = found.maps[:, :, 2].T
    found = found.take(_likeliest(found.odds, found.shapes, x, y, 0.4 * size, 1))
    frames = np.dstack(
        [found.maps[:, :, :2] * shapes.boxes[found.shapes, None, 2:], found.maps[:, :, 2]]
    )
    # Its own shape is also tried with each edge moved, as a fit may have caught a neighbour's line.
    numbers = np.append(np.arange(len(shapes.labels)), np.full(len(EDGES) - 1, -1))
    edges = np.append(np.zeros_like(shapes.labels), np.arange(1, len(EDGES)))
    numbers = np.where(numbers < 0, found.shapes[:, None], numbers)
    frames = frames[:, None] @ EDGES[edges]
    linear = frames[:, :, None, :, :2] @ POSES / shapes.boxes[numbers, None, None, 2:]
    width, height = np.moveaxis(np.linalg.norm(linear, axis=3), 3, 0)
    places, kinds, poses = np.nonzero(abs(np.log(width / height)) < np.log(MOST_STRETCH))
    maps = np.dstack([linear[places, kinds, poses], frames[places, kinds, :, 2]])
    numbers = numbers[places, kinds]
    guesses = np.column_stack([places, numbers, maps.reshape(-1, 6)]).astype(np.float32)
    order = np.lexsort([-agreements(guesses, buckets, shapes), places])
    # A symmetric shape fits alike in several poses, and must not crowd out the others.
    order = order[_ranks((places * len(shapes.labels) + numbers)[order]) < 4]
    return guesses[order[_ranks(places[order]) < SECOND_TRIES]]


def _ranks(keys: Array) -> Array:
    """How many equal keys come before each."""
    order, ranks = np.argsort(keys, kind="stable"), np.empty(len(keys), int)
    ranks[order] = np.arange(len(keys)) - keys[order].searchsorted(keys[order])
    return ranks
