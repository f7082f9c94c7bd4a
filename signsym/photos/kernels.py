"""The kernels between photographs: histogram intersection, and those of the `best` components."""

from functools import partial
from typing import Any

import numpy as np
from numba import njit
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.preprocessing import normalize

from signsym.base import Array

BLOCK = 2048  # rows of the second matrix at a time, whose sums then stay in the processor's cache


def visual_kernel(known: Any, new: Any = None) -> Array:
    """Between `new` rows, by default the known ones, and the known: pyramids or unit embeddings."""
    if sparse.issparse(known):
        return intersection_kernel(known) if new is None else intersection_kernel(new, known)
    return np.exp((known if new is None else new) @ known.T - 1)


def text_kernel(
    known: sparse.csr_array, new: sparse.csr_array | None = None, tfidf: bool = False
) -> Array:
    """The same for counts: the intersection of their shares, or the cosine of their TF-IDF."""
    weigh = (
        TfidfTransformer(sublinear_tf=True).fit(known).transform
        if tfidf
        else partial(normalize, norm="l1")
    )
    if not tfidf:
        return visual_kernel(weigh(known), None if new is None else weigh(new))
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
    kernel = np.zeros((a.shape[0], other.shape[0]), np.float32)
    rows = (
        a.indptr.astype(np.int64),
        a.indices.astype(np.uint32),
        a.data.astype(np.float32, copy=False),
    )
    for start in range(0, other.shape[0], BLOCK):
        block = other[start : start + BLOCK].tocsc()
        columns = (
            block.indptr.astype(np.int64),
            block.indices.astype(np.uint16),
            block.data.astype(np.float32, copy=False),
        )
        _add_minima(*rows, *columns, kernel, start, b is None)
    return kernel


@njit(cache=True, nogil=True)
def _add_minima(
    row_ends: Array,
    columns: Array,
    values: Array,
    column_ends: Array,
    rows: Array,
    others: Array,
    kernel: Array,
    start: int,
    symmetric: bool,
) -> None:
    """Only the pairs that share a column are visited; if symmetric, only half of those."""
    width = min(BLOCK, kernel.shape[1] - start)
    seen = column_ends[:-1].copy() if symmetric else column_ends[1:].copy()
    sums = np.empty(width, np.float32)
    for i in range(start if symmetric else 0, len(kernel)):
        sums[:] = 0
        for entry in range(row_ends[i], row_ends[i + 1]):
            k, value = columns[entry], values[entry]
            if symmetric and i < start + width:
                seen[k] += 1
            for other in range(np.uint64(column_ends[k]), np.uint64(seen[k])):
                sums[rows[other]] += min(value, others[other])
        for j in range(min(width, i - start + 1) if symmetric else width):
            kernel[i, start + j] = sums[j]
            if symmetric:
                kernel[start + j, i] = sums[j]
