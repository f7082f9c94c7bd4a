"""Cut a residual into shapes that could be letters.

No one threshold suits a whole photograph, and a sign may survive background removal together
with its text. So every level is tried, and each shape is cut where its outline is sharpest.
The component tree is built as in C. Berger et al., "Effective component tree computation with
application to pattern recognition in astronomical imaging", ICIP 2007.
"""

import cv2
import numpy as np
from numba import njit

from signsym.base import Array

# The columns of a table of shapes. PIXEL is the flat index of one pixel of the shape.
X0, Y0, X1, Y1, AREA, OUTLINE, STEP, MASS, LEVEL, PIXEL = range(10)
MIN_HEIGHT = 6
FLOOR = 3  # a residual this low is noise


def find_letters(residual: Array, contrast: float) -> Array:
    """A row for each shape whose outline drops by `contrast` grey levels a pixel or more."""
    framed = np.pad(residual, 1)
    lit = np.flatnonzero(framed > FLOOR)
    order = lit[np.argsort(255 - framed.ravel()[lit], kind="stable")]
    shapes, parent = _component_tree(framed.ravel(), framed.shape[1], order)
    return shapes[_sharpest(shapes, parent, contrast)].astype(np.int64)


def hull(shape: Array, residual: Array) -> Array:
    """The corners of a shape's convex hull, as x + iy."""
    x0, y0, x1, y1 = shape[:4]
    lit = (residual[y0:y1, x0:x1] >= shape[LEVEL]).astype(np.uint8)
    y, x = divmod(int(shape[PIXEL]), residual.shape[1])
    cv2.floodFill(lit, None, (int(x - x0), int(y - y0)), 2)
    return cv2.convexHull(cv2.findNonZero(lit >> 1)).reshape(-1, 2) @ (1, 1j) + complex(
        x0 + 0.5, y0 + 0.5
    )


@njit(cache=True, nogil=True)
def _component_tree(values: Array, width: int, order: Array) -> tuple[Array, Array]:
    """Add pixels from the brightest down. A component's row is copied whenever its level falls."""
    owner = np.full(len(values), -1, np.int32)  # the node that each pixel joined
    shapes = np.empty((len(order), 10), np.int32)
    parent = np.empty(len(order), np.int32)
    newest = np.empty(len(order), np.int32)  # union-find: towards the component's latest node
    n = 0
    for p in order:
        level, y, x = np.int32(values[p]), p // width - 1, p % width - 1
        node, outline, step = -1, 4, 4 * level
        for q in (p - 1, p + 1, p - width, p + width):
            # Summed over a shape, these differences leave only the drop across its outline.
            step -= values[q]
            other = owner[q]
            if other < 0:
                continue
            outline -= 2
            while newest[other] != other:
                newest[other] = newest[newest[other]]
                other = newest[other]
            if other == node:
                continue
            if node < 0 and shapes[other, LEVEL] == level:
                node = other
                continue
            if node < 0:
                node, n = _begin(shapes, parent, newest, n, x, y, level, width), n + 1
            _absorb(shapes, node, other)
            parent[other] = newest[other] = node
            if shapes[other, LEVEL] == level:
                shapes[other, AREA] = 0  # only a part of this level's component
        if node < 0:
            node, n = _begin(shapes, parent, newest, n, x, y, level, width), n + 1
        owner[p] = node
        shapes[node, X0], shapes[node, X1] = min(shapes[node, X0], x), max(shapes[node, X1], x + 1)
        shapes[node, Y0], shapes[node, Y1] = min(shapes[node, Y0], y), max(shapes[node, Y1], y + 1)
        shapes[node, AREA] += 1
        shapes[node, OUTLINE] += outline
        shapes[node, STEP] += step
        shapes[node, MASS] += level >> 1  # halved, so that a whole 4096 px image fits in 32 bits
    return shapes[:n], parent[:n]


@njit(inline="always")
def _begin(
    shapes: Array, parent: Array, newest: Array, n: int, x: int, y: int, level: int, width: int
) -> int:
    shapes[n, X0], shapes[n, Y0], shapes[n, X1], shapes[n, Y1] = x, y, x + 1, y + 1
    shapes[n, AREA] = shapes[n, OUTLINE] = shapes[n, STEP] = shapes[n, MASS] = 0
    shapes[n, LEVEL], shapes[n, PIXEL] = level, y * (width - 2) + x
    parent[n], newest[n] = -1, n
    return n


@njit(inline="always")
def _absorb(shapes: Array, node: int, other: int) -> None:
    for column in (X0, Y0):
        shapes[node, column] = min(shapes[node, column], shapes[other, column])
    for column in (X1, Y1):
        shapes[node, column] = max(shapes[node, column], shapes[other, column])
    for column in (AREA, OUTLINE, STEP, MASS):
        shapes[node, column] += shapes[other, column]


@njit(cache=True, nogil=True)
def _sharpest(shapes: Array, parent: Array, contrast: float) -> Array:
    """Of nested shapes with much the same box, keep the one with the sharpest outline."""
    sharpness, size = np.zeros(len(shapes)), np.zeros(len(shapes))
    keep = np.zeros(len(shapes), np.bool_)
    for i in range(len(shapes)):
        width, height = shapes[i, X1] - shapes[i, X0], shapes[i, Y1] - shapes[i, Y0]
        size[i] = width * height
        if shapes[i, AREA] and max(width, height) >= MIN_HEIGHT:
            sharpness[i] = shapes[i, STEP] / shapes[i, OUTLINE]
            keep[i] = sharpness[i] >= contrast
    for i in range(len(shapes)):
        j = parent[i] if sharpness[i] >= contrast else -1
        while j >= 0 and size[j] < 1.7 * size[i]:
            keep[i if sharpness[j] > sharpness[i] else j] = False
            j = parent[j]
    return keep
