"""Concepts by Close-by-One on the columns, the largest extent first, with a rising support.

A. Pietracaprina, F. Vandin, "Efficient incremental mining of top-K frequent closed itemsets",
Discovery Science 2007.
"""

import numpy as np

from signsym.base import Array
from signsym.lattice import bitsets
from signsym.lattice.bitsets import ALL, NONE, ONE, compiled, doubled, inlined, lowest

# A concept is a row of the tree: its parent with one more attribute. NEXT has the same support.
PARENT, ATTRIBUTE, SUPPORT, NEXT = range(4)


@compiled
def search(
    rows: Array, columns: Array, everyone: Array, min_support: int, limit: int, patience: int
) -> tuple[Array, int]:
    """The tree of the concepts with `min_support` objects (1 or more), and that support.

    If there are more than `limit`, the tree is of no use, and the support is the lowest at which
    they fit, or the lowest known to after `patience` steps.
    """
    n, m, asked = len(rows), len(columns), min_support
    tree, found, alive, steps = np.full((1024, 4), -1, np.int32), 1, 1, 0
    first, with_support = np.full(n + 1, -1, np.int32), np.zeros(n + 1, np.int64)
    tree[0, SUPPORT], first[n], with_support[n] = n, 0, 1
    by_word, counts, extent = columns.T.copy(), np.empty(m, np.int64), everyone.copy()
    intent, shared = np.empty(rows.shape[1], np.uint64), np.empty(rows.shape[1], np.uint64)
    for support in range(n, 0, -1):
        node = first[support]
        while node >= 0 and support > min_support:
            if steps > patience and min_support > asked:
                return tree[:0], support
            _extent(tree, node, columns, everyone, extent)
            start, closed = tree[node, ATTRIBUTE] + 1, False
            bitsets.overlaps(extent, by_word, start, counts)
            steps += (m - start) * (8 + min(support, len(extent)))
            for j in range(start, m):
                if not min_support <= counts[j] < support:
                    continue
                if not closed:  # most concepts have no child, and never need their intent
                    intent[:], closed = ALL, True
                    bitsets.narrow(intent, rows, extent)
                    steps += 2 * support * len(intent)
                steps += 100 + j
                if not _canonical(rows, columns, extent, j, intent, shared):
                    continue
                if found == len(tree):
                    tree = doubled(tree)
                tree[found, PARENT], tree[found, ATTRIBUTE] = node, j
                tree[found, SUPPORT], tree[found, NEXT] = counts[j], first[counts[j]]
                first[counts[j]], found, alive = found, found + 1, alive + 1
                with_support[counts[j]] += 1
                while alive > limit:
                    alive -= with_support[min_support]
                    min_support += 1
            node = tree[node, NEXT]
    return tree[: found if n >= asked else 0], min_support


@compiled
def concepts(tree: Array, rows: Array, columns: Array, everyone: Array, as_extents: bool) -> Array:
    """The intents of a tree's concepts, or their extents."""
    sets = np.full((len(tree), len(everyone) if as_extents else rows.shape[1]), ALL)
    extent = everyone.copy()
    for node in range(len(tree)):
        _extent(tree, node, columns, everyone, sets[node] if as_extents else extent)
        if not as_extents:
            bitsets.narrow(sets[node], rows, extent)
    return sets


@inlined
def _extent(tree: Array, node: int, columns: Array, everyone: Array, extent: Array) -> None:
    for v in range(len(extent)):
        extent[v] = everyone[v]
    while node:
        j, node = tree[node, ATTRIBUTE], tree[node, PARENT]
        for v in range(len(extent)):
            extent[v] &= columns[j, v]


@inlined
def _canonical(
    rows: Array, columns: Array, extent: Array, j: int, intent: Array, shared: Array
) -> bool:
    """Whether the objects of an extent that have attribute j share no new one before it."""
    words, left = (j >> 6) + 1, ALL
    for w in range(words):
        shared[w] = ~intent[w]
    shared[j >> 6] &= (ONE << np.uint64(j & 63)) - ONE
    for v in range(len(extent)):
        bits = extent[v] & columns[j, v]
        while bits and left:
            r, left = 64 * v + lowest(bits), NONE
            bits &= bits - ONE
            for w in range(words):
                shared[w] &= rows[r, w]
                left |= shared[w]
    return not left
