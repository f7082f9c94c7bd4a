"""Visual words, as both papers use them: k-means centres of local descriptors."""

import warnings

import numpy as np
from numba import njit
from threadpoolctl import threadpool_limits

from signsym.base import Array, InputError

ITERATIONS = 10
AXES = 29  # of a sketch, which leave about 15 of 4,000 SIFT words to be measured
SLACK = 0.998  # keeps a bound below its distance, whatever the rounding
BOUNDS, RUN = 2**19, 32  # bounds that stay in the processor's cache; those compared at once


def learn_vocabulary(descriptors: Array, words: int, samples: int, seed: int) -> Array:
    """Cluster at most `samples` descriptors. With fewer than `words` of them, each is a word."""
    from sklearn.cluster import KMeans
    from sklearn.exceptions import ConvergenceWarning

    if not len(descriptors):
        raise InputError(
            "the training images are blank: there is nothing to learn visual words from"
        )
    chosen = sample_rows(descriptors, samples, seed).astype(np.float32)
    means = KMeans(
        min(words, len(chosen)), init="random", n_init=1, max_iter=ITERATIONS, random_state=seed
    )
    # With more threads, k-means sums in another order and gives other bytes.
    with (
        threadpool_limits(1),
        warnings.catch_warnings(action="ignore", category=ConvergenceWarning),
    ):
        return means.fit(chosen).cluster_centers_


class WordIndex:
    """Finds a descriptor's nearest words exactly, while measuring its distance to few of them.

    Two vectors are at least as far apart as their sketches: their leading principal components,
    and the length of the rest. Words whose sketch is already too far are passed over.
    """

    def __init__(self, vocabulary: Array) -> None:
        self.words = np.ascontiguousarray(vocabulary, np.float32)
        self._axes = np.linalg.eigh(self.words.T @ self.words)[1][:, -AXES:].copy()
        sketch, squares, ones = self._sketch(self.words)
        self._table = np.column_stack([-2 * sketch, squares, ones]).T.copy()

    def nearest(self, descriptors: Array, k: int = 1) -> Array:
        """The `k` nearest words of each descriptor, the nearest first: shape (descriptors, k)."""
        points = np.ascontiguousarray(descriptors, np.float32)
        sketch, squares, ones = self._sketch(points)
        # So laid out, |a|² - 2 a·b + |b|² is one matrix product.
        rows = np.column_stack([sketch, ones, squares])
        guess = np.arange(min(k, len(self.words)), dtype=np.int32)
        nearest = np.empty((len(points), len(guess)), np.int32)
        step = 1 + BOUNDS // len(self.words)
        for part in (slice(start, start + step) for start in range(0, len(points), step)):
            _search(points[part], self.words, rows[part] @ self._table, guess, nearest[part])
        return nearest

    def _sketch(self, vectors: Array) -> tuple[Array, Array, Array]:
        leading, squares = vectors @ self._axes, np.vecdot(vectors, vectors)
        rest = np.sqrt((squares - np.vecdot(leading, leading)).clip(0))
        return np.column_stack([leading, rest]), SLACK * squares, np.ones_like(squares)


@njit(cache=True, nogil=True, fastmath={"reassoc", "contract"})
def _search(points: Array, words: Array, bounds: Array, guess: Array, nearest: Array) -> None:
    """Each search starts from the answer before it, since neighbouring descriptors are alike."""
    k = len(guess)
    distances, best = np.empty(k + 1, np.float32), np.zeros(k + 1, np.int32)
    for i in range(len(points)):
        point, reach = points[i], np.float32(0)
        for word in guess:
            reach = max(reach, _squared_distance(point, words[word]))
        distances[:] = np.inf
        for start in range(0, len(words), RUN):
            run, within = bounds[i, start : start + RUN], np.int32(0)
            for j in range(len(run)):
                within |= np.int32(run[j] <= reach)
            for j in range(len(run) if within else 0):
                if run[j] <= reach:
                    distance, rank = _squared_distance(point, words[start + j]), k
                    while rank and distance < distances[rank - 1]:
                        distances[rank], best[rank] = distances[rank - 1], best[rank - 1]
                        rank -= 1
                    distances[rank], best[rank] = distance, start + j
                    reach = min(reach, distances[k - 1])
        for rank in range(k):
            nearest[i, rank] = guess[rank] = best[rank]


@njit(inline="always")
def _squared_distance(a: Array, b: Array) -> np.float32:
    total = np.float32(0)
    for i in range(len(a)):
        total += (a[i] - b[i]) ** 2
    return total


def sample_rows(rows: Array, count: int, seed: int) -> Array:
    """At most `count` rows, drawn at random and kept in order."""
    return rows[np.sort(np.random.default_rng(seed).permutation(len(rows))[:count])]
