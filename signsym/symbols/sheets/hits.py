"""Places on a sheet that may hold a symbol, and which of them exclude each other."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
import shapely
from scipy.special import expit

from signsym.base import Array

CORNERS = 16  # of an outline
SHARED = 0.45  # of the smaller outline, from which two symbols cannot both be there
FRAME = 8  # times the area


class Hits(NamedTuple):
    outlines: Array  # convex: shape (hits, corners, 2)
    odds: Array  # each class's log-odds: shape (hits, classes)

    @property
    def boxes(self) -> Array:
        return np.hstack([self.outlines.min(axis=1), self.outlines.max(axis=1)])

    @property
    def labels(self) -> Array:
        return self.odds.argmax(axis=1)

    @property
    def scores(self) -> Array:
        return expit(self.odds.max(axis=1))

    def take(self, rows: Array) -> Self:
        return type(self)(self.outlines[rows], self.odds[rows])

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        return cls(*map(np.concatenate, zip(*parts, strict=True)))


def around(boxes: Array) -> Array:
    """The outlines of upright boxes."""
    return boxes[:, [[0, 1], [2, 1], [2, 3], [0, 3]]].repeat(CORNERS // 4, axis=1)


def overlaps(these: Array, those: Array) -> Array:
    """The intersection over union of boxes, which broadcast along their other axes.

    >>> float(overlaps(np.array([0, 0, 2, 2]), np.array([1, 0, 3, 2])).round(2))
    0.33
    """
    low, high = (
        np.maximum(these[..., :2], those[..., :2]),
        np.minimum(these[..., 2:], those[..., 2:]),
    )
    shared = (high - low).clip(0).prod(axis=-1)
    areas = sum((boxes[..., 2:] - boxes[..., :2]).prod(axis=-1) for boxes in (these, those))
    return shared / np.maximum(areas - shared, 1e-9)


def contest(outlines: Array, odds: Array, merits: Array) -> list[Array]:
    """Groups of outlines that overlap, each led by the one of the most merit, which comes first."""
    shapes = shapely.convex_hull(shapely.linestrings(outlines))
    tree, areas = shapely.STRtree(shapes), shapely.area(shapes)
    free, groups = np.ones(len(shapes), bool), []
    for leader in np.argsort(-merits, kind="stable"):
        if free[leader]:
            free[leader] = False
            near = np.sort(tree.query(shapes[leader]))
            near = near[free[near]]
            shared = shapely.area(shapely.intersection(shapes[leader], shapes[near]))
            clash = shared > SHARED * np.minimum(areas[leader], areas[near])
            # What is far larger and less sure may be a room or a frame, with symbols in it.
            framed = (areas[leader] > FRAME * areas[near]) & (odds[near] > odds[leader])
            beaten = near[clash & ~framed]
            free[beaten] = False
            groups.append(np.append(leader, beaten))
    return groups
