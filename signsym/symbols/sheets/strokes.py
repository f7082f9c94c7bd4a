"""Ink as points along its strokes: rows of x, y and the stroke's direction, a unit vector.

The points lie on the ridges of the Hessian, as in C. Steger, "An unbiased detector of curvilinear
structures", PAMI 20(2), 1998. A filled area gives its outline, so a line that runs into a wall is
still found along that wall.
"""

from typing import NamedTuple

import cv2
import numpy as np
from numba import njit

from signsym.base import Array

FAINTEST = 14  # curvature across a stroke, in grey levels
STRIP, OVERLAP = 256, 8  # rows at a time, and those around them that the filters need
DIRECTIONS = 6


class Buckets(NamedTuple):
    """Points sorted by square, so that those near a place are a few runs."""

    points: Array
    starts: Array  # of each square's run, row by row
    columns: int
    side: float


def find_strokes(ink: Array) -> Array:
    found = []
    for top in range(0, len(ink), STRIP):
        first = max(top - OVERLAP, 0)
        strip = np.pad(ink[first : top + STRIP + OVERLAP], 3)
        points = _ridges(cv2.GaussianBlur(strip, (5, 5), 0.9), top - first + 3)
        found.append(points + np.array([-2.5, first - 2.5, 0, 0], np.float32))
    return np.concatenate(found)


@njit(cache=True, nogil=True)
def _ridges(ink: Array, top: int) -> Array:
    found, count = np.empty((ink.size // 2, 4), np.float32), 0
    for y in range(top, min(top + STRIP, len(ink) - 3)):
        for x in range(3, ink.shape[1] - 3):
            if ink[y, x] < 50:
                continue
            here, a, b = _curvature(ink, y, x)
            if here < FAINTEST:
                continue
            angle = np.arctan2(b, a) / 2
            nx, ny = np.cos(angle), np.sin(angle)
            dx, dy = (1, 0) if abs(nx) > abs(ny) else (0, 1)
            before, after = _curvature(ink, y - dy, x - dx)[0], _curvature(ink, y + dy, x + dx)[0]
            if before < here >= after:
                shift = (before - after) / (2 * (before + after - 2 * here))
                found[count] = x + shift * dx, y + shift * dy, -ny, nx
                count += 1
    return found[:count].copy()


@njit(inline="always")
def _curvature(ink: Array, y: int, x: int) -> tuple[float, float, float]:
    """How sharply the ink falls away across a stroke, and that direction with its angle doubled."""
    twice = 2.0 * ink[y, x]
    xx, yy = twice - ink[y, x - 1] - ink[y, x + 1], twice - ink[y - 1, x] - ink[y + 1, x]
    xy = (1.0 * ink[y - 1, x + 1] + ink[y + 1, x - 1] - ink[y - 1, x - 1] - ink[y + 1, x + 1]) / 2
    return (xx + yy + np.sqrt((xx - yy) ** 2 + xy**2)) / 2, xx - yy, xy


@njit(cache=True, nogil=True)
def thinned(points: Array, spacing: float) -> Array:
    """The mean of the points in each square that run about the same way. x and y are from 0."""
    rows = (points[:, 1] / spacing).astype(np.int64)
    order, starts = _sorted_by(rows, rows.max() + 1 if len(rows) else 0)
    slots = np.full((int(points[:, 0].max() / spacing) + 1 if len(rows) else 0, DIRECTIONS), -1)
    sums, count = np.zeros((len(points), 5), np.float64), 0
    for row in range(len(starts) - 1):
        first = count
        for i in order[starts[row] : starts[row + 1]]:
            x, y, u, v = points[i]
            column, way = int(x / spacing), direction(u, v)
            if slots[column, way] < first:
                slots[column, way], count = count, count + 1
            total = sums[slots[column, way]]
            sign = -1 if total[2] * u + total[3] * v < 0 else 1
            for k, value in enumerate((1.0 * x, 1.0 * y, 1.0 * sign * u, 1.0 * sign * v, 1.0)):
                total[k] += value
    means = np.empty((count, 4), np.float32)
    for i in range(count):
        x, y, u, v, n = sums[i]
        means[i] = x / n, y / n, u / np.hypot(u, v), v / np.hypot(u, v)
    return means


@njit(inline="always")
def direction(u: float, v: float) -> int:
    """The nearest multiple of 30°, from 0 to 5. A stroke has no front and back."""
    steps = int(abs(u) < 0.966) + int(abs(u) < 0.7071) + int(abs(u) < 0.259)
    return steps if u * v >= 0 else (DIRECTIONS - steps) % DIRECTIONS


@njit(cache=True, nogil=True)
def in_buckets(points: Array, side: float) -> Buckets:
    x, y = (points[:, 0] / side).astype(np.int64), (points[:, 1] / side).astype(np.int64)
    columns = x.max() + 1
    order, starts = _sorted_by(y * columns + x, (y.max() + 1) * columns)
    return Buckets(points[order], starts, columns, side)


@njit(inline="always")
def gather(buckets: Buckets, x: float, y: float, reach: float, near: Array) -> int:
    """Put the points within `reach` into the columns of `near`, relative to x and y. How many?"""
    points, starts, columns, side = buckets
    left = min(max(int((x - reach) / side), 0), columns)
    right, count = max(min(int((x + reach) / side) + 1, columns), left), 0
    last = min(int((y + reach) / side) + 1, len(starts) // columns - (columns == 1))
    for row in range(max(int((y - reach) / side), 0), last):
        for i in range(starts[row * columns + left], starts[row * columns + right]):
            dx, dy = points[i, 0] - x, points[i, 1] - y
            near[0, count], near[1, count] = dx, dy
            near[2, count], near[3, count] = points[i, 2], points[i, 3]
            count += (dx * dx + dy * dy < reach * reach) & (count < near.shape[1] - 1)
    return count


@njit(inline="always")
def _sorted_by(keys: Array, count: int) -> tuple[Array, Array]:
    """A counting sort: the order, and where each key's run starts."""
    starts, order = np.zeros(count + 1, np.int64), np.empty(len(keys), np.int64)
    for key in keys:
        starts[key + 1] += 1
    starts = starts.cumsum()
    places = starts.copy()
    for i, key in enumerate(keys):
        order[places[key]] = i
        places[key] += 1
    return order, starts
