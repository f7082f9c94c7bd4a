"""Pseudo-intents by Close-by-One over the sets that respect the implications found so far.

R. Janostik, J. Konecny, P. Krajca, "LinCbO: fast algorithm for computation of the
Duquenne-Guigues basis", Information Sciences 572, 2021. Premises are tested as bitsets here, where
the paper keeps counters.
"""

import numpy as np

from signsym.base import Array
from signsym.lattice import bitsets
from signsym.lattice.bitsets import ALL, NONE, ONE, compiled, copy, holds, inlined, lowest


@compiled
def pseudo_intents(
    rows: Array, columns: Array, min_support: int, limit: int, patience: int
) -> tuple[Array, Array, bool]:
    """The pseudo-intents of `min_support` rows, each followed by what it implies, and the supports.

    The third result says whether that is all: the search stops past `limit` or `patience` steps.
    """
    m, words = len(columns), rows.shape[1]
    basis, supports = np.empty((2 * limit + 2, words), np.uint64), np.empty(limit + 1, np.int64)
    users = np.empty((m, limit // 64 + 1), np.uint64)  # the premises that hold each attribute
    # The path of intents, each with its extent, the attribute that led to it, and for each later
    # attribute an earlier one that it is known to bring, or -1, or m if it is too rare.
    deepest, found = min(m, len(rows)) + 2, 0
    sets, added = np.zeros((deepest, words), np.uint64), np.empty(deepest, np.int64)
    extents = np.zeros((deepest, columns.shape[1]), np.uint64)
    brings = np.empty((deepest, m), np.int32)
    for r in range(len(rows)):
        extents[0, r >> 6] |= ONE << np.uint64(r & 63)
    everything, closure = np.zeros(words, np.uint64), np.empty((1, words), np.uint64)
    for j in range(m):
        everything[j >> 6] |= ONE << np.uint64(j & 63)
    waiting, depth, j, support, steps = np.empty(words, np.uint64), 0, -1, len(rows), 0
    while depth >= 0 and support >= min_support:
        # sets[depth] is new, and respects every implication: an intent, or else a pseudo-intent.
        steps += words * _close(rows, extents, sets, depth, everything, closure)
        earlier = _first_new(closure, 0, sets, depth, m)
        if earlier < m:
            for w in range(words):
                basis[2 * found, w] = sets[depth, w]
                basis[2 * found + 1, w] = closure[0, w] & ~sets[depth, w]
            for k in range(m):
                before = users[k, found >> 6] if found & 63 else NONE
                bit = ONE << np.uint64(found & 63) if holds(sets, depth, k) else NONE
                users[k, found >> 6] = before | bit
            supports[found], found = support, found + 1
        if earlier < j:
            brings[depth - 1, j], depth = earlier, depth - 1
        else:
            copy(sets, depth, closure, 0)
            for k in range(j + 1, m):
                brings[depth, k] = brings[depth - 1, k] if depth else -1
            added[depth], j, steps = j, m, steps + 4 * (m - j)
        # The next such set. With the last attribute first, a set comes after all its subsets.
        while depth >= 0:
            if found > limit or steps > patience:
                return basis[: 2 * found], supports[:found], False
            j -= 1
            if j == added[depth]:
                depth -= 1
                continue
            earlier = brings[depth, j]
            if holds(sets, depth, j) or earlier == m:
                continue
            if earlier >= 0 and not holds(sets, depth, earlier):
                continue
            support, steps = 0, steps + 100 + extents.shape[1]
            for v in range(extents.shape[1]):
                extents[depth + 1, v] = extents[depth, v] & columns[j, v]
                support += bitsets.count(extents[depth + 1, v])
            if support < min_support:
                brings[depth, j] = m
                continue
            copy(sets, depth + 1, sets, depth)
            earlier, tried = _saturate(sets, depth + 1, j, basis, found, users, waiting)
            steps += (2 + words) * tried
            if earlier == j:
                depth += 1
                break
            brings[depth, j] = earlier
    return basis[: 2 * found], supports[:found], True


@inlined
def _saturate(
    sets: Array, at: int, j: int, basis: Array, found: int, users: Array, waiting: Array
) -> tuple[int, int]:
    """Add attribute j and what follows, until one before j does: that one, or j, and the tries."""
    words, w, earlier, tried = len(waiting), j >> 6, j, 0
    for v in range(words):
        waiting[v] = ONE << np.uint64(j & 63) if v == w else NONE
        sets[at, v] |= waiting[v]
    while w < words and earlier == j:
        if not waiting[w]:
            w += 1
            continue
        k = 64 * w + lowest(waiting[w])
        waiting[w] &= waiting[w] - ONE
        for block in range((found + 63) >> 6):
            bits, tried = users[k, block], tried + 1
            while bits and earlier == j:
                premise, lacking, tried = 2 * (64 * block + lowest(bits)), NONE, tried + 1
                bits &= bits - ONE
                for v in range(words):
                    lacking |= basis[premise, v] & ~sets[at, v]
                if not lacking:
                    earlier, w = min(j, _first_new(basis, premise + 1, sets, at, j)), j >> 6
                    for v in range(words):
                        waiting[v] |= basis[premise + 1, v] & ~sets[at, v]
                        sets[at, v] |= basis[premise + 1, v]
    return earlier, tried


@inlined
def _close(
    rows: Array, extents: Array, sets: Array, at: int, everything: Array, closure: Array
) -> int:
    """Find what an extent's rows share, which is its set at least. Returns the rows it took."""
    read, more = 0, ALL
    for w in range(len(everything)):
        closure[0, w] = everything[w]
    for v in range(extents.shape[1]):
        bits = extents[at, v]
        while bits and more:
            r, more, read = 64 * v + lowest(bits), NONE, read + 1
            bits &= bits - ONE
            for w in range(len(everything)):
                closure[0, w] &= rows[r, w]
                more |= closure[0, w] & ~sets[at, w]
    return read


@inlined
def _first_new(larger: Array, i: int, smaller: Array, j: int, otherwise: int) -> int:
    """The first member of one set that another lacks."""
    first = otherwise
    for w in range(larger.shape[1] - 1, -1, -1):
        if larger[i, w] & ~smaller[j, w]:
            first = 64 * w + lowest(larger[i, w] & ~smaller[j, w])
    return first
