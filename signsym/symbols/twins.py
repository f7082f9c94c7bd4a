"""Find the classes that are one shape, mirrored or turned: b and d, or four arrows."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse.csgraph import connected_components
from sklearn.preprocessing import normalize

from signsym.base import Array

# Cosine distances between classes. Twins in one font lie within 0.02 of each other by shape, and
# the closest different symbols of the piping and circuit legends, at 0.06.
ALIKE, APART = 0.04, 0.08


def families(views: Sequence[Array], labels: Array, groups: Array) -> Array:
    """Three numberings of the classes, each finer than the last: shape (3, classes).

    Mirrored and turned twins share the first number, and turned twins the second. The views
    count the words that ignore both, those that ignore a turn, and those that ignore neither.
    """
    shape, handed, upright = views
    by_shape = _distances(shape, labels, groups)
    mirrored, turned = (
        (by_shape < ALIKE) & (_distances(words, labels, groups) > by_shape + APART)
        for words in (handed, upright)
    )
    links = mirrored | turned, turned & ~mirrored, np.zeros_like(turned)
    return np.array([connected_components(linked)[1] for linked in links])


def _distances(counts: Array, labels: Array, groups: Array) -> Array:
    """Between the classes' means, less what the drawings of a class differ by themselves."""
    rows = normalize(np.sqrt(counts, dtype=float))
    means, within = [], []
    for label in range(labels.max() + 1):
        members = rows[labels == label]
        _, drawing, sizes = np.unique(
            groups[labels == label], return_inverse=True, return_counts=True
        )
        if len(sizes) > 1:  # else its copies are all that shows how the class varies
            sums = np.zeros((len(sizes), rows.shape[1]))
            np.add.at(sums, drawing, members)
            members = sums / sizes[:, None]
        total, count = members.sum(axis=0), len(members)
        means.append(total / count)
        within.append((total @ total - (members**2).sum()) / (count**2 - count) if count > 1 else 1)
    return 1 - np.inner(means, means) / np.sqrt(np.outer(within, within).clip(1e-12))
