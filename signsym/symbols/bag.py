"""A symbol as a bag of SURF words (section II.B)."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from signsym.base import Array
from signsym.config.symbols import DictionarySettings, SurfSettings
from signsym.learning.vocabulary import WordIndex, learn_vocabulary, sample_rows
from signsym.symbols.points import DETECTORS
from signsym.symbols.surf import dominant_orientation, surf


class Described(NamedTuple):
    """A symbol's descriptors, as int8, and the point at which each was taken."""

    descriptors: Array
    points: Array


def describe(symbol: Array, settings: SurfSettings) -> Described:
    """SURF at the interest points of a normalised symbol, for each orientation and scale."""
    points, blocks = DETECTORS[settings.detector](symbol, settings.points), []
    for (number, orientation), scale in product(enumerate(settings.orientations), settings.scales):
        block = surf(symbol, points, scale, orient(symbol, points, orientation, scale))
        if settings.root:  # as RootSIFT does, so that no one strong stroke rules the distance
            block = np.sign(block) * np.sqrt(
                abs(block) / abs(block).sum(axis=1, keepdims=True).clip(1e-9)
            )
        # Further columns keep the orientations' words apart.
        tags = 0.8 * (np.arange(1, len(settings.orientations)) == number)
        blocks.append(np.hstack([block, np.tile(tags, (len(block), 1))]))
    return Described(
        np.rint(np.concatenate(blocks) * 127).astype(np.int8), np.tile(points, (len(blocks), 1))
    )


def descriptors_of(symbol: Array, settings: SurfSettings) -> Array:
    return describe(symbol, settings).descriptors


def orient(symbol: Array, points: Array, orientation: str, scale: float) -> Array:
    """Each window's angle: Bay's, none, or the direction from the symbol's centre."""
    if orientation == "haar":
        return dominant_orientation(symbol, points, scale)
    x, y = (points - (np.array(symbol.shape[::-1]) - 1) / 2).T
    return np.arctan2(y, x) * (orientation == "radial")


def learn_dictionary(descriptors: Sequence[Array], settings: DictionarySettings) -> Array:
    """The visual dictionary, from the training symbols' descriptors alone."""
    each = -(-2 * settings.samples // len(descriptors))
    pooled = np.concatenate(
        [sample_rows(d, each, settings.seed + i) for i, d in enumerate(descriptors)]
    )
    return learn_vocabulary(pooled, settings.words, settings.samples, settings.seed)


def bags_of_words(
    descriptors: Sequence[Array], train: Array, settings: DictionarySettings
) -> Array:
    """Every symbol's word counts, under a dictionary learnt from those at the positions `train`."""
    return count_words(
        descriptors, learn_dictionary([descriptors[i] for i in train], settings), settings.soft
    )


def count_words(descriptors: Sequence[Array], dictionary: Array, soft: int = 1) -> Array:
    """How often each word occurs in each symbol. A descriptor counts for its `soft` nearest."""
    counts = np.zeros((len(descriptors), len(dictionary)), np.int32)
    index = WordIndex(dictionary)
    for start in range(0, len(descriptors), 128):
        batch = descriptors[start : start + 128]
        words = index.nearest(np.concatenate(batch), soft)
        cells = (
            np.repeat(np.arange(len(batch)), list(map(len, batch)))[:, None] * len(dictionary)
            + words
        )
        counts[start : start + 128] = np.bincount(
            cells.ravel(), minlength=len(batch) * len(dictionary)
        ).reshape(len(batch), -1)
    return counts
