"""A symbol as a bag of visual words (section II.B).

Descriptors have the shape (points, windows, length), or (points, length) for one kind of window.
Each kind has words of its own, so a dictionary has the shape (windows, words, length).
"""

from collections.abc import Sequence

import numpy as np

from signsym.base import Array
from signsym.config.symbols import DictionarySettings
from signsym.learning.vocabulary import WordIndex, learn_vocabulary, sample_rows

BATCH = 128  # symbols


def learn_dictionary(
    descriptors: Sequence[Array], settings: DictionarySettings, extra: int = 0
) -> Array:
    """The visual dictionary, from the training symbols' descriptors alone.

    The kinds of window share the words and samples equally. The last `extra` get as many on top.
    """
    each = -(-2 * settings.samples // len(descriptors))
    pooled = _by_window(
        np.concatenate([sample_rows(d, each, settings.seed + i) for i, d in enumerate(descriptors)])
    )
    words, samples = (-(-n // (len(pooled) - extra)) for n in (settings.words, settings.samples))
    return np.array([learn_vocabulary(rows, words, samples, settings.seed) for rows in pooled])


class Dictionary:
    """Finds the words of descriptors. Each counts for its `soft` nearest."""

    def __init__(self, words: Array, soft: int) -> None:
        self.pooled, self.soft = words.ndim == 2, soft
        self.indexes = [WordIndex(part) for part in ([words] if self.pooled else words)]
        self.size = words.size // words.shape[-1]

    def words(self, descriptors: Array) -> Array:
        """The numbers of each point's words: shape (points, words)."""
        windows = _by_window(descriptors)
        if self.pooled:
            return np.hstack([self._among_pooled(windows, i) for i in range(len(windows))])
        return np.hstack(
            [
                index.nearest(windows[i], self.soft) + i * len(index.words)
                for i, index in enumerate(self.indexes)
            ]
        )

    def count(self, descriptors: Sequence[Array]) -> Array:
        """How often each word occurs in each symbol: shape (symbols, words)."""
        counts = np.zeros((len(descriptors), self.size), np.int16)
        for start in range(0, len(descriptors), BATCH):
            batch = descriptors[start : start + BATCH]
            symbols = np.repeat(np.arange(len(batch)), list(map(len, batch)))
            cells = symbols[:, None] * self.size + self.words(np.concatenate(batch))
            found = np.bincount(cells.ravel(), minlength=len(batch) * self.size)
            counts[start : start + BATCH] = found.reshape(len(batch), -1)
        return counts

    def _among_pooled(self, windows: Array, number: int) -> Array:
        """Model files of format 1 have one list of words, with columns for their orientation."""
        index, (count, points, length) = self.indexes[0], windows.shape
        orientations = index.words.shape[1] - length + 1
        tags = 102 * (np.arange(1, orientations) == number * orientations // count)
        return index.nearest(np.hstack([windows[number], np.tile(tags, (points, 1))]), self.soft)


def _by_window(descriptors: Array) -> Array:
    return descriptors.swapaxes(0, 1) if descriptors.ndim == 3 else descriptors[None]
