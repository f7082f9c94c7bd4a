"""Cross-validation folds that keep duplicates together."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from signsym.base import Array, InputError


class Fold(NamedTuple):
    train: Array
    test: Array


def require_classes(labels: Iterable[str], source: object, least: int = 2) -> None:
    """Two classes or more, by default of two images: one to learn from, and one to test."""
    counts = Counter(labels)
    if len(counts) < 2:
        raise InputError(
            f"{source} has only one class: add a folder of images for each other class"
        )
    if lone := [label for label, count in counts.items() if count < least]:
        raise InputError(
            f"{source} has only one image of {lone[0]!r}: add another, or remove the class"
        )


def assign_folds(labels: Array, groups: Array, count: int, seed: int = 0) -> Array:
    """A fold for each image: each class is spread evenly, and a group stays in one fold.

    scikit-learn's StratifiedGroupKFold refuses the small classes that users bring, and takes
    seconds on thousands of groups.
    """
    labels, groups = (np.unique(values, return_inverse=True)[1] for values in (labels, groups))
    members = np.split(np.argsort(groups, kind="stable"), np.cumsum(np.bincount(groups))[:-1])
    shuffled = [members[i] for i in np.random.default_rng(seed).permutation(len(members))]
    filled = np.zeros((labels.max() + 1, count), int)
    folds = np.empty(len(labels), int)
    for group in sorted(shuffled, key=lambda group: (-len(group), labels[group[0]])):
        folds[group] = fold = np.lexsort([filled.sum(axis=0), filled[labels[group]].sum(axis=0)])[0]
        np.add.at(filled[:, fold], labels[group], 1)
    return folds


def consecutive_folds(labels: Array, groups: Array, count: int) -> Array:
    """Each class's images are cut into runs, in their order. A group goes with its first image."""
    folds = np.empty(len(labels), int)
    for label in np.unique(labels):
        size = np.sum(labels == label)
        folds[labels == label] = np.arange(size) * count // size
    _, firsts, group_of = np.unique(groups, return_index=True, return_inverse=True)
    return folds[firsts[group_of]]
