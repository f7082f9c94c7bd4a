"""Guess where each shape may lie, from the strokes around every point of a sheet.

Seen from a point on a stroke, and along that stroke, a symbol looks the same at any angle. A view
is a shape seen so from one of its points: a weight for a stroke in each cell and direction.
"""

from itertools import product
from typing import NamedTuple

import numpy as np
from numba import njit

from signsym.base import Array
from signsym.symbols.sheets.shapes import MAP, Shapes, spread
from signsym.symbols.sheets.strokes import DIRECTIONS, Buckets, direction, gather, thinned

CELL, CELLS = 0.1, 15  # a cell's side, in a symbol's; and the cells across a view
REACH = CELL * CELLS / 2
ANCHORS = 4  # points that a shape is seen from
STRETCHES = 1, 0.86, 1.16  # of its width, and inversely of its height
CLUTTER = 0.6  # what a stroke costs that lies within a shape and is none of its own
LEAST, KEPT = 0.72, 4  # a guess's score; and the shapes that one point may speak for
RUN = 64  # views that are compared at once
UNIT = 31  # of the weights, so that four add up within a byte


class Views(NamedTuple):
    weights: Array  # int8 (cells x directions, views)
    whole: Array  # the sum that the shape itself would get
    shapes: Array
    maps: Array  # 2 x 3, from a shape to its view


def views_of(shapes: Shapes) -> Views:
    found: list[tuple[Array, float, int, Array]] = []
    for number, count in enumerate(shapes.counts[:, 0]):
        points, corner = shapes.points[number, :count], np.array([1, 1, 0, 0], np.float32)
        coarse = thinned(points + corner, CELL / 2) - corner
        seen: list[Array] = []
        for anchor, stretch in product(_anchors(points), STRETCHES):
            weights, whole, move = _view(coarse, anchor, stretch, shapes.outside[number])
            for x, y in product((1, -1), repeat=2):  # from the other end, and mirrored
                turned = weights[::y, ::x, x * y * np.arange(DIRECTIONS)].ravel()
                unit = turned / (np.linalg.norm(turned) or 1)
                if all(unit @ other < 0.93 for other in seen):
                    seen.append(unit)
                    found.append((turned, whole, number, move * [[x], [y]]))
    rows, wholes, numbers, maps = map(np.array, zip(*found, strict=True))
    table = np.ascontiguousarray((UNIT * rows.T).round(), np.int8)
    return Views(table, (UNIT * wholes).astype(np.float32), numbers, maps)


def _anchors(points: Array) -> Array:
    """Points whose direction is steady, apart from each other, and not far from the centre."""
    near = np.linalg.norm(points[:, None, :2] - points[:, :2], axis=2) < 0.09
    steadiness = (near * (2 * (points[:, 2:] @ points[:, 2:].T) ** 2 - 1)).sum(1) / near.sum(1)
    merit = steadiness - 0.5 * np.hypot(points[:, 0], points[:, 1]) - (near.sum(axis=1) < 3)
    good = points[np.argsort(-merit, kind="stable")[: 1 + len(points) // 3]]
    return spread(good, ANCHORS)


def _view(
    points: Array, anchor: Array, stretch: float, outside: Array
) -> tuple[Array, float, Array]:
    scaling = np.diag([stretch, 1 / stretch])
    u, v = scaling @ anchor[2:]
    linear = np.array([[u, v], [-v, u]]) / np.hypot(u, v) @ scaling
    places, ways = (points[:, :2] - anchor[:2]) @ linear.T, points[:, 2:] @ linear.T
    steps = (np.arange(CELLS) - CELLS // 2) * CELL
    cells = np.dstack(np.meshgrid(steps, steps)).reshape(-1, 2)
    # An error in angle or size moves far points the most.
    slack = 0.045 + 0.05 * np.hypot(*places.T)
    close = np.exp(-((cells[:, None] - places) ** 2).sum(axis=2) / (2 * slack**2))
    angles = np.arange(DIRECTIONS)[:, None] * np.pi / DIRECTIONS - np.arctan2(
        ways[:, 1], ways[:, 0]
    )
    match = (1.4 * close[:, None] * np.exp(-((np.sin(angles) / 0.45) ** 2))).max(axis=2).clip(0, 1)
    x, y = ((cells @ np.linalg.inv(linear).T + anchor[:2] + 1) * MAP / 2).clip(0, MAP - 1).T
    within = outside[y.astype(int), x.astype(int), None] < 0
    weights = (match - CLUTTER * (1 - match) * within).reshape(CELLS, CELLS, DIRECTIONS)
    shown = np.hypot(*places.T) < REACH
    x, y = (places[shown] / CELL + CELLS / 2).astype(int).T
    way = np.rint(np.arctan2(ways[shown, 1], ways[shown, 0]) * DIRECTIONS / np.pi).astype(int)
    # A sheet's points are twice as far apart, and so miss some of these cells.
    whole = 0.8 * weights.ravel()[np.unique((y * CELLS + x) * DIRECTIONS + way % DIRECTIONS)].sum()
    return weights, max(whole, 6), np.column_stack([linear, -linear @ anchor[:2]])


@njit(cache=True, nogil=True, fastmath=True)
def guess(buckets: Buckets, size: float, views: Views, start: int, stop: int) -> Array:
    """From some of the points, for symbols of a size: rows of score, shape, and its 2 x 3 map."""
    weights, whole, shapes, maps = views
    found, count = np.empty(((stop - start) * KEPT, 8), np.float32), 0
    near, marks = np.empty((4, 1024), np.float32), np.full(len(weights), -1)
    rows, sums = np.empty(1024, np.int64), np.empty(len(whole), np.int16)
    least = np.minimum(LEAST * whole, 32000).astype(np.int16)
    best, chosen = np.empty(shapes[-1] + 1, np.float32), np.zeros(shapes[-1] + 1, np.int64)
    for i in range(start, stop):
        x, y, u, v = buckets.points[i]
        steady = 0
        for j in range(gather(buckets, x, y, 1.6 * CELL * size, near)):
            steady += 1 if abs(u * near[2, j] + v * near[3, j]) > 0.95 else -1
        if steady < 0:  # no view is from such a point
            continue
        a, b, filled, aside = u / (CELL * size), v / (CELL * size), 0, 0
        for j in range(gather(buckets, x, y, 0.999 * REACH * size, near)):
            column = int(a * near[0, j] + b * near[1, j] + CELLS / 2)
            line = int(a * near[1, j] - b * near[0, j] + CELLS / 2)
            way = direction(u * near[2, j] + v * near[3, j], u * near[3, j] - v * near[2, j])
            row = (line * CELLS + column) * DIRECTIONS + way
            if marks[row] != i and filled < len(rows):
                marks[row], rows[filled] = i, row
                filled, aside = filled + 1, aside + (line != CELLS // 2)
        if aside < 8:  # a bare line
            continue
        _add_rows(weights, rows[:filled], sums)
        best[:] = 0
        for first in range(0, len(sums), RUN):
            run, bars, passed = sums[first : first + RUN], least[first : first + RUN], np.int16(0)
            for k in range(len(run)):
                passed |= np.int16(run[k] > bars[k])
            for view in range(first, first + len(run) if passed else first):
                if sums[view] > max(least[view], best[shapes[view]] * whole[view]):
                    best[shapes[view]], chosen[shapes[view]] = sums[view] / whole[view], view
        for _ in range(KEPT):
            shape = best.argmax()
            if best[shape] == 0:
                break
            found[count, 0], found[count, 1], move = best[shape], shape, maps[chosen[shape]]
            for k in range(3):
                found[count, 2 + k] = size * (u * move[0, k] - v * move[1, k]) + x * (k == 2)
                found[count, 5 + k] = size * (v * move[0, k] + u * move[1, k]) + y * (k == 2)
            best[shape], count = 0, count + 1
    return found[:count].copy()


@njit(cache=True, fastmath=True)
def _add_rows(weights: Array, rows: Array, sums: Array) -> None:
    """Four at a time, which spares most loads and stores of the sums."""
    sums[:] = 0
    for k in range(0, len(rows) - 3, 4):
        a, b, c, d = (
            weights[rows[k]],
            weights[rows[k + 1]],
            weights[rows[k + 2]],
            weights[rows[k + 3]],
        )
        for view in range(len(sums)):
            sums[view] += np.int8(a[view] + b[view] + c[view] + d[view])
    for k in range(len(rows) // 4 * 4, len(rows)):
        a = weights[rows[k]]
        for view in range(len(sums)):
            sums[view] += a[view]
