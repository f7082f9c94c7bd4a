"""Visual words, as both papers use them: k-means centres of local descriptors."""

import warnings

import numpy as np
from threadpoolctl import threadpool_limits

from signsym.base import Array, InputError

ITERATIONS = 10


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


def nearest_words(descriptors: Array, vocabulary: Array, k: int = 1) -> Array:
    """The `k` nearest words of each descriptor, the nearest first: shape (descriptors, k)."""
    # |d - w|² is least where d·w - |w|²/2 is greatest; a column of ones makes that one product.
    words = np.column_stack([vocabulary, -0.5 * np.einsum("ij,ij->i", vocabulary, vocabulary)]).T
    points = np.ones((len(descriptors), len(words)), np.float32)
    points[:, :-1] = descriptors
    nearest = np.empty((len(points), min(k, len(vocabulary))), np.int32)
    for start in range(0, len(points), 1024):
        closeness = points[start : start + 1024] @ words
        for rank in nearest[start : start + 1024].T:
            rank[:] = closeness.argmax(axis=1)
            closeness[np.arange(len(rank)), rank] = -np.inf
    return nearest


def sample_rows(rows: Array, count: int, seed: int) -> Array:
    """At most `count` rows, drawn at random and kept in order."""
    return rows[np.sort(np.random.default_rng(seed).permutation(len(rows))[:count])]
