"""Concepts by Close-by-One, with occurrence delivery and database reduction.

T. Uno, M. Kiyomi, H. Arimura, "LCM ver. 2", FIMI 2004.
"""

from typing import Any

import numpy as np

from signsym.base import Array
from signsym.lattice import bitsets
from signsym.lattice.bitsets import ALL, NONE, ONE, compiled, copy, doubled, inlined, lowest

HEAD_START = 10**8  # steps: the first concepts have the most rows


@compiled
def closed_sets(
    rows: Array, min_support: int, limit: int, allowance: int
) -> tuple[Array, Array, bool]:
    """The intents shared by at least `min_support` rows (1 or more), and their supports.

    The third result says whether that is all of them. The search stops past `limit` intents, or
    when it takes more than `allowance` steps for each.
    """
    n, words = rows.shape
    intents, supports, found = np.empty((1024, words), np.uint64), np.empty(1024, np.int64), 0
    steps = 0
    # The rows of each concept on the current path, each with the number of rows it stands for.
    base, weights = np.empty((2 * n + 1, words), np.uint64), np.ones(2 * n + 1, np.int64)
    for r in range(n):
        copy(base, r, rows, r)
    closures, counts = np.empty((64 * words, words), np.uint64), np.empty(64 * words, np.int64)
    free, slots = np.empty(words, np.uint64), np.empty(4 * n + 4, np.int64)
    # Concepts yet to visit: the attribute that generates each, and its parent's span of rows.
    pending: list[tuple[Any, ...]] = [(-1, 0, n)]
    while pending:
        attribute, first, start = pending.pop()
        if start + n > len(base):
            base, weights = doubled(base), doubled(weights)
        if found == len(intents):
            intents, supports = doubled(intents), doubled(supports)
        for w in range(words):
            shift = attribute + 1 - 64 * w
            free[w] = ALL if shift <= 0 else NONE if shift > 63 else ALL << np.uint64(shift)
        end, support = _project(base, weights, first, start, attribute, free, slots, intents, found)
        if support < min_support:
            continue
        intent = intents[found]
        supports[found] = support
        found += 1
        if found > limit or steps > HEAD_START + allowance * found:
            return intents[:0], supports[:0], False
        for w in range(words):
            free[w] &= ~intent[w]
        steps += bitsets.deliver(base, weights, start, end, free, closures, counts)
        for w in range(words):
            bits = free[w]
            while bits:
                j = 64 * w + lowest(bits)
                bits &= bits - ONE
                if counts[j] >= min_support and bitsets.canonical(closures, intent, j):
                    pending.append((j, start, end))
    return intents[:found], supports[:found], True


@inlined
def _project(
    base: Array,
    weights: Array,
    first: int,
    start: int,
    attribute: int,
    free: Array,
    slots: Array,
    intents: Array,
    found: int,
) -> tuple[int, int]:
    """Append the rows that have `attribute`, merging those that agree on all `free` attributes."""
    words, end, support = base.shape[1], start, 0
    size = 4
    while size < 2 * (start - first):
        size *= 2
    for empty in range(size):
        slots[empty] = -1
    for w in range(words):
        intents[found, w] = ALL
    for r in range(first, start):
        if attribute >= 0 and not bitsets.holds(base, r, attribute):
            continue
        support += weights[r]
        key = NONE
        for w in range(words):
            intents[found, w] &= base[r, w]
            key = bitsets.mixed(key, base[r, w] & free[w])
        slot = np.int64(key >> np.uint64(40)) & (size - 1)
        twin = slots[slot]
        differs = np.uint64(twin < 0)
        for w in range(words):
            differs |= (base[twin, w] ^ base[r, w]) & free[w]
        if differs:  # on a collision the rows just stay apart, which costs only time
            copy(base, end, base, r)
            weights[end], slots[slot] = weights[r], end
            end += 1
        else:
            weights[twin] += weights[r]
            for w in range(words):
                base[twin, w] &= base[r, w]
    return end, support
