"""Cut numerical features into intervals (Table II), which a lattice can take as attributes."""

from typing import Self

import numpy as np
from scipy.special import xlogy
from sklearn.base import BaseEstimator, TransformerMixin

from signsym.base import Array


class Discretiser(TransformerMixin, BaseEstimator):
    """Give each value's interval: its number, or with `one_hot` a column for every interval.

    `method` is "entropy" or "bin_log".
    """

    def __init__(self, method: str = "entropy", one_hot: bool = False) -> None:
        self.method = method
        self.one_hot = one_hot

    def fit(self, X: Array, y: Array) -> Self:
        classes = np.equal.outer(y, np.unique(y))
        self.cuts_ = [
            bin_log_cuts(column) if self.method == "bin_log" else entropy_cuts(column, classes)
            for column in X.T
        ]
        return self

    def transform(self, X: Array) -> Array:
        bins = np.column_stack(
            [np.searchsorted(cuts, column) for cuts, column in zip(self.cuts_, X.T, strict=True)]
        )
        if not self.one_hot:
            return bins
        columns = [
            column[:, None] == np.arange(len(cuts) + 1)
            for cuts, column in zip(self.cuts_, bins.T, strict=True)
            if len(cuts)
        ]
        return np.hstack(columns or [np.ones((len(X), 1), bool)])


def bin_log_cuts(values: Array) -> Array:
    """max(1, 2 ln l) bins of equal width, for l distinct values.

    The logarithm is the natural one.
    """
    bins = max(1, int(2 * np.log(len(np.unique(values)))))
    return np.linspace(values.min(), values.max(), bins + 1)[1:-1]


def entropy_cuts(values: Array, classes: Array) -> Array:
    """Fayyad and Irani's (1993) cuts: split at the least class entropy, while MDL accepts it."""
    order = np.argsort(values, kind="stable")
    ends = np.flatnonzero(np.diff(values[order], append=np.inf))
    distinct = values[order][ends]
    below = np.vstack([np.zeros(classes.shape[1]), classes[order].cumsum(axis=0)[ends]])
    cuts, spans = [], [(0, len(distinct))]
    while spans:
        low, high = spans.pop()
        if high - low < 2:
            continue
        whole, left = below[high] - below[low], below[low + 1 : high] - below[low]
        costs = _bits(left) + _bits(whole - left)
        best, n = int(costs.argmin()), whole.sum()
        k, k1, k2 = (np.count_nonzero(part) for part in (whole, left[best], whole - left[best]))
        e, e1, e2 = (_bits(part) / part.sum() for part in (whole, left[best], whole - left[best]))
        if n * e - costs[best] > np.log2(n - 1) + k * np.log2(3) + np.log2(1 - 2 * 3.0**-k) - (
            k * e - k1 * e1 - k2 * e2
        ):
            cuts.append(distinct[low + best : low + best + 2].mean())
            spans += [(low, low + best + 1), (low + best + 1, high)]
    return np.sort(cuts)


def _bits(counts: Array) -> Array:
    """The class entropy of each row, times its size."""
    total = counts.sum(axis=-1)
    return (xlogy(total, total) - xlogy(counts, counts).sum(axis=-1)) / np.log(2)
