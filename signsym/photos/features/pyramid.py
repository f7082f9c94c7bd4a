"""The bag of visual words with its spatial pyramid: 1 x 1, three rows, and 2 x 2."""

from collections.abc import Sequence

import numpy as np

from signsym.base import Array
from signsym.io.images import Source, load_image
from signsym.learning.vocabulary import WordIndex, learn_vocabulary, sample_rows
from signsym.photos.features import Feature
from signsym.photos.kernels import BINS
from signsym.photos.sift import dense_sift

LEVELS = ((1, 1), (3, 1), (2, 2))  # rows, columns
CELLS = sum(rows * columns for rows, columns in LEVELS)
MOST_EACH = 500  # samples of a photograph. A few photographs get fewer words in proportion.


class Look(Feature):
    learns = True

    def learn(self, images: Sequence[Source]) -> Array:
        settings = self.params.vocabulary
        share = min(1, MOST_EACH * len(images) / settings.samples)
        words, samples = max(2, round(share * settings.words)), round(share * settings.samples)
        each = -(-samples // len(images))
        pooled = [
            sample_rows(self._sift(image).reshape(-1, 128), each, settings.seed + i)
            for i, image in enumerate(images)
        ]
        return learn_vocabulary(np.concatenate(pooled), words, samples, settings.seed)

    def describe(self, images: list[Source], vocabularies: Sequence[Array]) -> list[list[Array]]:
        indexes = list(map(WordIndex, vocabularies))
        return [
            [
                pyramid(words.nearest(grid.reshape(-1, 128)).reshape(grid.shape[:2]))
                for words in indexes
            ]
            for grid in map(self._sift, images)
        ]

    def _sift(self, source: Source) -> Array:
        return dense_sift(load_image(source, self.params.sift.side), self.params.sift)


def pyramid(words: Array) -> Array:
    """The histograms of a grid of words: bin CELLS * word + cell. Each level sums to a third."""
    y, x = ((np.arange(side) + 0.5) / side for side in words.shape)
    bins, first = [], 0
    for rows, columns in LEVELS:
        bins.append(
            CELLS * words
            + first
            + (y[:, None] * rows).astype(int) * columns
            + (x * columns).astype(int)
        )
        first += rows * columns
    counts = np.bincount(np.ravel(bins))
    filled = np.flatnonzero(counts)
    return np.rec.fromarrays([filled, counts[filled] / counts.sum()], BINS).view(BINS, np.ndarray)
