"""Join each letter shape to its neighbours. The shapes are sorted from left to right."""

import numpy as np
from numba import njit

from signsym.base import Array
from signsym.text.letters import AREA, OUTLINE, STEP, X0, X1, Y0, Y1

MAX_GAP, MAX_GROWTH, MAX_MISFIT = 1.5, 2.0, 2.5  # between neighbouring letters, in heights
MIN_STRAIGHTNESS = 0.5  # the cosine of a chain's sharpest turn


@njit(cache=True, nogil=True)
def link_level(shapes: Array) -> Array:
    """A group number for each shape. Each is joined to its best match on either side."""
    n = len(shapes)
    cost, match = np.full((2, n), MAX_MISFIT), np.full((2, n), -1)
    for i in range(n):
        tall = shapes[i, Y1] - shapes[i, Y0]
        for j in range(i + 1, n):
            space = shapes[j, X0] - shapes[i, X1]
            if space > MAX_GAP * tall:
                break
            low = min(tall, shapes[j, Y1] - shapes[j, Y0])
            high = max(tall, shapes[j, Y1] - shapes[j, Y0])
            level = min(shapes[i, Y1], shapes[j, Y1]) - max(shapes[i, Y0], shapes[j, Y0])
            beside = -0.3 * low < space < MAX_GAP * low and shapes[j, X1] > shapes[i, X1]
            if beside and high < MAX_GROWTH * low and level > max(0.5 * low, 0.4 * high):
                offset = min(abs(shapes[i, Y0] - shapes[j, Y0]), abs(shapes[i, Y1] - shapes[j, Y1]))
                misfit = (max(space, 0) + 2 * offset) / low + np.log(high / low)
                misfit += _unlike(shapes, i, j)
                for side, this, that in ((0, i, j), (1, j, i)):
                    if misfit < cost[side, this]:
                        cost[side, this], match[side, this] = misfit, that
    group = np.arange(n)
    for side in range(2):
        for i in range(n):
            a, b = i, i if match[side, i] < 0 else match[side, i]
            while group[a] != a:
                a = group[a]
            while group[b] != b:
                b = group[b]
            group[max(a, b)] = min(a, b)
    for i in range(n):
        group[i] = group[group[i]]
    return group


def link_freely(shapes: Array) -> tuple[Array, Array]:
    """Chains that run in any direction: their shapes in order, and each one's chain number."""
    pairs = _pairs(shapes)
    best_first = pairs[np.argsort(pairs[:, 0], kind="stable"), 1:].astype(np.int64)
    return _chains(best_first, centres(shapes))


def centres(shapes: Array) -> Array:
    return (shapes[:, X0] + shapes[:, X1] + 1j * (shapes[:, Y0] + shapes[:, Y1])) / 2


@njit(cache=True, nogil=True)
def _pairs(shapes: Array) -> Array:
    """Rows of a misfit and two shapes that could be neighbours, turned or one above the other."""
    pairs, n = np.empty((16 * len(shapes), 3)), 0
    for i in range(len(shapes)):
        w, h = shapes[i, X1] - shapes[i, X0], shapes[i, Y1] - shapes[i, Y0]
        for j in range(i + 1, len(shapes)):
            if shapes[j, X0] - shapes[i, X1] > MAX_GAP * max(w, h) or n == len(pairs):
                break
            w2, h2 = shapes[j, X1] - shapes[j, X0], shapes[j, Y1] - shapes[j, Y0]
            dx = shapes[j, X0] - shapes[i, X0] + (w2 - w) / 2
            dy = shapes[j, Y0] - shapes[i, Y0] + (h2 - h) / 2
            apart = _length(dx, dy)
            small, large = min(max(w, h), max(w2, h2)), max(w, h, w2, h2)
            if large > 3 * small or not 0.25 * large < apart < large / 2 + (0.5 + MAX_GAP) * small:
                continue
            # Each shape is taken for an ellipse, and measured along and across the step.
            cos, sin = dx / apart, dy / apart
            space = apart - (_length(w * cos, h * sin) + _length(w2 * cos, h2 * sin)) / 2
            misfit = _misfit(space, _length(w * sin, h * cos), _length(w2 * sin, h2 * cos))
            if abs(dx) < 0.25 * h and max(w / h, w2 / h2) < 1.5:
                misfit = min(misfit, _misfit(space, float(h), float(h2)) + 0.2)
            if misfit < MAX_MISFIT:
                pairs[n, 0], pairs[n, 1], pairs[n, 2] = misfit + _unlike(shapes, i, j), i, j
                n += pairs[n, 0] < 0.8 * MAX_MISFIT
    return pairs[:n]


@njit(inline="always")
def _length(x: float, y: float) -> float:
    return np.sqrt(x * x + y * y)  # several times quicker than hypot


@njit(inline="always")
def _misfit(space: float, one: float, other: float) -> float:
    """Of two letters with these heights, and this space between them."""
    low, high = min(one, other), max(one, other)
    if high < MAX_GROWTH * low and -0.6 * low < space < MAX_GAP * low:
        return 1.5 * max(space, 0) / low + np.log(high / low)
    return MAX_MISFIT


@njit(inline="always")
def _unlike(shapes: Array, i: int, j: int) -> float:
    """How two shapes differ in the width of their strokes and the sharpness of their outlines."""
    outlines = shapes[j, OUTLINE] / shapes[i, OUTLINE]
    stroke, sharpness = shapes[i, AREA] / shapes[j, AREA], shapes[i, STEP] / shapes[j, STEP]
    return abs(np.log(stroke * outlines)) + abs(np.log(sharpness * outlines))


@njit(cache=True, nogil=True)
def _chains(pairs: Array, at: Array) -> tuple[Array, Array]:
    """Accept each pair in turn, unless it would fork a chain, close it, or bend it sharply."""
    linked, far_end = np.full((len(at), 2), -1), np.arange(len(at))
    for p in range(len(pairs)):
        i, j = pairs[p, 0], pairs[p, 1]
        fits = far_end[i] != j
        for this, that in ((i, j), (j, i)):
            if linked[this, 0] >= 0:
                turn = (at[that] - at[this]) * (at[this] - at[linked[this, 0]]).conjugate()
                fits &= linked[this, 1] < 0 and turn.real > MIN_STRAIGHTNESS * abs(turn)
        if fits:
            linked[i, int(linked[i, 0] >= 0)], linked[j, int(linked[j, 0] >= 0)] = j, i
            a, b = far_end[i], far_end[j]
            far_end[a], far_end[b] = b, a
    order, chain, n = np.empty(len(at), np.int64), np.empty(len(at), np.int64), 0
    for first in range(len(at)):
        before, this = -1, first if linked[first, 1] < 0 and first < far_end[first] else -1
        while this >= 0:
            order[n], chain[n], n = this, first, n + 1
            before, this = this, linked[this, int(linked[this, 0] == before)]
    return order[:n], chain[:n]
