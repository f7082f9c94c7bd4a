"""A symbol as a bag of visual words (section II.B)."""

from collections.abc import Sequence

import numpy as np

from signsym.base import Array
from signsym.config.symbols import DictionarySettings
from signsym.learning.vocabulary import WordIndex, learn_vocabulary, sample_rows


def learn_dictionary(descriptors: Sequence[Array], settings: DictionarySettings) -> Array:
    """The visual dictionary, from the training symbols' descriptors alone."""
    each = -(-2 * settings.samples // len(descriptors))
    pooled = np.concatenate(
        [sample_rows(d, each, settings.seed + i) for i, d in enumerate(descriptors)]
    )
    return learn_vocabulary(pooled, settings.words, settings.samples, settings.seed)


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
