"""Sets as rows of 64-bit words, and the steps on them that the algorithms share."""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numba import int64, njit
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic

from signsym.base import Array

NONE, ONE, ALL = np.uint64(0), np.uint64(1), ~np.uint64(0)
inlined = njit(inline="always")


def compiled(function: Callable[..., Any]) -> Any:
    """Numba's cache watches a function's own file only, so this file's checksum joins its name."""
    function.__qualname__ += f"_{zlib.crc32(Path(__file__).read_bytes()):x}"
    return njit(cache=True, nogil=True)(function)


@inlined
def lowest(bits: np.uint64) -> np.int64:
    return np.int64(trailing_zeros(bits))


@intrinsic
def count(typing_context: Any, bits: Any) -> Any:
    """The number of bits set in a word, by the processor's own instruction."""
    return int64(bits), lambda context, builder, signature, words: builder.ctpop(words[0])


def pack(table: Array) -> Array:
    """Rows of booleans as rows of words; column j is bit j % 64 of word j // 64."""
    padded = np.zeros((len(table), max(1, -(-table.shape[1] // 64)) * 64), bool)
    padded[:, : table.shape[1]] = table
    return np.packbits(padded, axis=1, bitorder="little").view("<u8")


def unpack(rows: Array, columns: int) -> Array:
    return np.unpackbits(rows.view(np.uint8), axis=-1, count=columns, bitorder="little").view(bool)


@compiled
def extents(rows: Array, intents: Array) -> Array:
    """For each intent, the mask of the rows that have all of it."""
    masks = np.empty((len(intents), len(rows)), np.bool_)
    for i in range(len(intents)):
        intent = intents[i]
        for r in range(len(rows)):
            masks[i, r] = has(rows, r, intent)
    return masks


@compiled
def members(sets: Array) -> tuple[Array, Array]:
    """The members of one set after another, and the places at which the sets start and end."""
    found, ends = np.empty(sum([count(bits) for bits in sets.flat]), np.int32), [0]
    for i in range(len(sets)):
        ends.append(ends[i])
        for w in range(sets.shape[1]):
            bits = sets[i, w]
            while bits:
                found[ends[-1]] = 64 * w + lowest(bits)
                ends[-1] += 1
                bits &= bits - ONE
    return found, np.array(ends)


@inlined
def holds(sets: Array, i: int, j: int) -> bool:
    return bool(sets[i, j >> 6] >> np.uint64(j & 63) & ONE)


@inlined
def narrow(common: Array, sets: Array, chosen: Array) -> None:
    """Keep in `common` only what each of the `chosen` sets has."""
    for w in range(len(chosen)):
        bits = chosen[w]
        while bits:
            j = 64 * w + lowest(bits)
            bits &= bits - ONE
            for v in range(len(common)):
                common[v] &= sets[j, v]


@compiled
def overlaps(extent: Array, by_word: Array, start: int, counts: Array) -> None:
    """How many of an extent have each attribute from `start` on. `by_word` is columns.T."""
    first, end = np.uint64(start), np.uint64(by_word.shape[1])  # unsigned, or it is not vectorised
    for j in range(first, end):
        counts[j] = 0
    for v in range(len(extent)):
        bits = extent[v]
        for j in range(first, end if bits else first):
            counts[j] += count(bits & by_word[v, j])


@inlined
def has(rows: Array, r: int, intent: Array) -> bool:
    w = 0
    while w < len(intent) and not intent[w] & ~rows[r, w]:
        w += 1
    return w == len(intent)


@inlined
def deliver(
    base: Array, weights: Array, start: int, end: int, free: Array, closures: Array, counts: Array
) -> int:
    """For each `free` attribute, the rows that have it: their number and their intersection.

    Returns the steps taken.
    """
    words, steps = base.shape[1], 0
    for w in range(words):
        bits = free[w]
        while bits:
            j = 64 * w + lowest(bits)
            bits &= bits - ONE
            counts[j] = 0
    for r in range(start, end):
        for w in range(words):
            bits = base[r, w] & free[w]
            while bits:
                j = 64 * w + lowest(bits)
                bits &= bits - ONE
                unseen = NONE if counts[j] else ALL
                counts[j] += weights[r]
                for v in range(words):
                    closures[j, v] = (closures[j, v] | unseen) & base[r, v]
                steps += words
    return steps


@inlined
def canonical(closures: Array, intent: Array, j: int) -> bool:
    """The canonicity test, by which each concept is reached just once."""
    added = closures[j, j >> 6] & ~intent[j >> 6] & (ONE << np.uint64(j & 63)) - ONE
    for w in range(j >> 6):
        added |= closures[j, w] & ~intent[w]
    return not added


@inlined
def mixed(key: np.uint64, word: np.uint64) -> np.uint64:
    key = (key ^ word) * np.uint64(0x9E3779B97F4A7C15)
    return (key ^ key >> np.uint64(31)) * np.uint64(0x9E3779B97F4A7C15)


@inlined
def copy(target: Array, i: int, source: Array, j: int) -> None:
    for w in range(source.shape[1]):
        target[i, w] = source[j, w]


@compiled
def doubled(array: Array) -> Array:
    return np.concatenate((array, array))
