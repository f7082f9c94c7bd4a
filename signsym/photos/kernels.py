"""The kernels between photographs: histogram intersection, and those of the `best` components."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numba import njit
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.preprocessing import normalize

from signsym.base import Array
from signsym.config.photos import MAX_WORDS
from signsym.runtime.parallel import in_threads

BINS = np.dtype([("bin", "<i4"), ("share", "<f4")])  # a histogram is kept as its filled bins
MOST_BINS = 8 * MAX_WORDS  # of the largest pyramid
BLOCK = 2048  # rows of a sparse product at a time
LANES, TILE = 64, 1024  # rows and columns of a dense piece that stays in the processor's cache


def stack(looks: Iterable[Array]) -> Any:
    """A matrix with a row for each look. That of histograms is sparse."""
    rows = list(looks)
    if rows[0].dtype != BINS:
        return np.array(rows)
    ends = np.cumsum([0, *map(len, rows)]).astype(np.int32)
    shares, bins = (np.concatenate([row[field] for row in rows]) for field in ("share", "bin"))
    return sparse.csr_array((shares, bins, ends), (len(rows), MOST_BINS))


def visual_kernel(known: Any, new: Any = None) -> Array:
    """Between `new` rows, by default the known ones, and the known: pyramids or unit embeddings."""
    if sparse.issparse(known):
        return intersection_kernel(known) if new is None else intersection_kernel(new, known)
    return np.exp((known if new is None else new) @ known.T - 1)


def text_kernel(
    known: sparse.csr_array, new: sparse.csr_array | None = None, tfidf: bool = False
) -> Array:
    """The same for counts: the intersection of their shares, or the cosine of their TF-IDF."""
    if not tfidf:
        used = np.unique(known.indices)  # few of the hashed columns are

        def shares(bags: sparse.csr_array) -> sparse.csr_array:
            return normalize(bags, norm="l1")[:, used]

        return visual_kernel(shares(known), None if new is None else shares(new))
    weigh = TfidfTransformer(sublinear_tf=True).fit(known).transform
    rows, columns = weigh(known if new is None else new), weigh(known).T.tocsr()
    return np.vstack(
        [
            (rows[start : start + BLOCK] @ columns).toarray()
            for start in range(0, rows.shape[0], BLOCK)
        ],
        dtype=np.float32,
    )


def intersection_kernel(a: sparse.csr_array, b: sparse.csr_array | None = None) -> Array:
    """K[i, j] = sum over k of min(a[i, k], b[j, k]), as float32. `b` defaults to `a`."""
    other = a if b is None else b
    kernel = np.empty((a.shape[0], other.shape[0]), np.float32)
    rows, (ends, columns, values) = _parts(a), _parts(other)

    def fill(start: int) -> None:
        first, strip = start if b is None else 0, slice(start, start + LANES)
        some = ends[start : start + LANES + 1]
        sums = _sum_minima(rows[0][first:], *rows[1:], some, columns, values)[:, : len(some) - 1]
        kernel[first:, strip] = sums
        if b is None:
            kernel[strip, first:] = sums.T

    in_threads(fill, range(0, other.shape[0], LANES), kernel.size > 10**6)
    return kernel


def _parts(matrix: sparse.csr_array) -> tuple[Array, Array, Array]:
    """With unsigned positions, which numba need not check for counting from the end."""
    ordered = matrix if matrix.has_sorted_indices else matrix.sorted_indices()
    return (
        ordered.indptr.astype(np.uint64),
        ordered.indices.astype(np.int32, copy=False),
        ordered.data.astype(np.float32, copy=False),
    )


@njit(cache=True, nogil=True, fastmath={"nnan", "nsz"})
def _sum_minima(
    ends: Array, columns: Array, values: Array, lane_ends: Array, lane_columns: Array, lanes: Array
) -> Array:
    """Sparse rows against up to LANES others, which are spread out a tile at a time.

    One vector instruction then compares an entry with several of the others.
    """
    tile, sums = np.empty((TILE, LANES), np.float32), np.zeros((len(ends) - 1, LANES), np.float32)
    at, lane_at = ends[:-1].copy(), lane_ends[:-1].copy()
    one, two, three, four = np.uint64(1), np.uint64(2), np.uint64(3), np.uint64(4)
    low = 0
    while (lane_at < lane_ends[1:]).any():
        high = low + TILE
        tile[:] = 0
        for j in range(len(lane_at)):
            e = lane_at[j]
            while e < lane_ends[j + 1] and lane_columns[e] < high:
                tile[lane_columns[e] % TILE, j] = lanes[e]
                e += one
            lane_at[j] = e
        for i in range(len(at)):
            e, end = at[i], ends[i + 1]
            # Four entries at a time spare most loads and stores of the sums.
            while e + three < end and columns[e + three] < high:
                a, b = columns[e] % TILE, columns[e + one] % TILE
                c, d = columns[e + two] % TILE, columns[e + three] % TILE
                u, v, w, x = values[e], values[e + one], values[e + two], values[e + three]
                for j in range(LANES):
                    total = sums[i, j] + min(u, tile[a, j]) + min(v, tile[b, j])
                    sums[i, j] = total + min(w, tile[c, j]) + min(x, tile[d, j])
                e += four
            while e < end and columns[e] < high:
                a, u = columns[e] % TILE, values[e]
                for j in range(LANES):
                    sums[i, j] += min(u, tile[a, j])
                e += one
            at[i] = e
        low = high
    return sums
