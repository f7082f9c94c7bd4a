"""What a number is made of: each image's outcome, in each repeat."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from signsym.base import Array


@dataclass(frozen=True)
class Outcomes:
    """A row for each image in each repeat. The number is the mean of the repeats' values.

    For a rate, `found` and `wanted` are vectors, and the value is one's sum in percent of the
    other's. For a ranking they hold each class's score and truth, and the value is the mAP.
    """

    names: Array
    groups: Array  # duplicates, and copies of one drawing, have the same
    repeats: Array  # the fold, or the number of the split and its seed
    found: Array
    wanted: Array

    @classmethod
    def of(
        cls,
        names: ArrayLike,
        groups: ArrayLike,
        found: ArrayLike,
        wanted: ArrayLike = 1,
        repeat: int = 0,
    ) -> Self:
        values = np.asarray(found)
        whole = np.broadcast_to(wanted, values.shape)
        repeats = np.full(len(values), repeat)
        return cls(np.asarray(names, str), np.asarray(groups, str), repeats, values, whole)

    @classmethod
    def plain(cls, value: float, repeat: int = 0) -> Self:
        """A number that no single image has a part in, such as a lattice's size."""
        return cls.of([""], [""], [float(value)], 100, repeat)

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        return cls(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))

    @property
    def value(self) -> float:
        """Where nothing was wanted, as with the precision of no words, it is 0."""
        values = self.values()
        return float(values.mean()) if len(values) else 0.0

    @property
    def sd(self) -> float | None:
        """The deviation over the repeats, if there are several."""
        values = self.values()
        return float(values.std(ddof=1)) if len(values) > 1 else None

    def same(self, other: "Outcomes") -> bool:
        return all(map(np.array_equal, vars(self).values(), vars(other).values()))

    def values(self) -> Array:
        """Of the repeats that have one."""
        (values,) = self.by_repeat(np.ones((1, len(self.names)), bool))
        return values[~np.isnan(values)]

    def by_repeat(self, kept: Array) -> Array:
        """Each repeat's value on each subset of the rows: (subsets, rows) to (subsets, repeats)."""
        measure = _rate if self.found.ndim == 1 else _mean_average_precision
        members = (self.repeats == repeat for repeat in np.unique(self.repeats))
        with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # 0 / 0 is meant
            values = [measure(self.found[m], self.wanted[m], kept[:, m]) for m in members]
        return 100 * np.column_stack(values)


def calibration_error(scores: Array, right: Array) -> float:
    """The mean gap, in points, between the score and the share that is right, over ten bins."""
    bins = (scores * 10).astype(int).clip(max=9)
    return 100 * float(abs(np.bincount(bins, scores - right)).sum() / max(len(scores), 1))


def _rate(found: Array, wanted: Array, kept: Array) -> Array:
    return (kept @ found.astype(float)) / (kept @ wanted.astype(float))


def _mean_average_precision(scores: Array, truth: Array, kept: Array) -> Array:
    """scikit-learn's average precision, for many subsets at once. Ties share their last rank.

    What has the score -inf was never found.
    """
    precisions = []
    for score, true in zip(scores.T, truth.T, strict=True):
        order = np.argsort(-score, kind="stable")
        ranked, hits = -score[order], np.flatnonzero(true[order])
        last = ranked.searchsorted(ranked[hits], "right") - 1
        seen, found = kept[:, order].cumsum(axis=1), kept[:, order[hits]]
        right = found.cumsum(axis=1)[:, hits.searchsorted(last, "right") - 1]
        at_hits = found * right / seen[:, last].clip(1) * (ranked[hits] < np.inf)
        precisions.append(at_hits.sum(axis=1) / found.sum(axis=1))
    return np.nanmean(precisions, axis=0)
