"""The bag of visual words with its spatial pyramid: 1 x 1, three rows, and 2 x 2."""

from collections.abc import Iterable, Sequence

import numpy as np
from scipy import sparse

from signsym.base import Array
from signsym.config.photos import MAX_WORDS, SiftSettings, VocabularySettings
from signsym.io.images import Source, load_image
from signsym.learning.vocabulary import WordIndex, learn_vocabulary, sample_rows
from signsym.photos.sift import dense_sift

LEVELS = ((1, 1), (3, 1), (2, 2))  # rows, columns
CELLS = sum(rows * columns for rows, columns in LEVELS)
MOST_IMAGES = 1000  # that a vocabulary is learnt from
BINS = np.dtype([("bin", "<i4"), ("share", "<f4")])  # a pyramid is kept as its filled bins


def sift_vocabulary(
    sources: Sequence[Source], sift: SiftSettings, settings: VocabularySettings
) -> Array:
    each = -(-settings.samples // len(sources))
    grids = (dense_sift(load_image(source, sift.side), sift) for source in sources)
    pooled = np.concatenate(
        [
            sample_rows(grid.reshape(-1, 128), each, settings.seed + i)
            for i, grid in enumerate(grids)
        ]
    )
    return learn_vocabulary(pooled, settings.words, settings.samples, settings.seed)


def describe(source: Source, vocabularies: Sequence[WordIndex], sift: SiftSettings) -> list[Array]:
    """An image file's pyramid under each vocabulary."""
    grid = dense_sift(load_image(source, sift.side), sift)
    return [
        pyramid(words.nearest(grid.reshape(-1, 128)).reshape(grid.shape[:2]))
        for words in vocabularies
    ]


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


def stack(pyramids: Iterable[Array]) -> sparse.csr_array:
    """A row for each pyramid, as wide as the largest vocabulary needs."""
    rows = list(pyramids)
    ends = np.cumsum([0, *map(len, rows)]).astype(np.int32)
    shares, bins = (np.concatenate([row[field] for row in rows]) for field in ("share", "bin"))
    return sparse.csr_array((shares, bins, ends), (len(rows), CELLS * MAX_WORDS))
