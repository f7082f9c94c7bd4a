"""Interest points (section II.A), as rows of (x, y)."""

import cv2
import numpy as np

from signsym.base import Array
from signsym.symbols.surf import dominant_orientation


def harris(symbol: Array, count: int) -> Array:
    """The points of strongest Harris response, at most one in each 3 x 3 block.

    A line drawing has some thirty true local maxima, far from the paper's 175 points.
    """
    response = cv2.cornerHarris(symbol, 7, 3, 0.04)
    rows, columns = (side // 3 for side in symbol.shape)
    blocks = (
        response[: 3 * rows, : 3 * columns]
        .reshape(rows, 3, columns, 3)
        .swapaxes(1, 2)
        .reshape(-1, 9)
    )
    within = blocks.argmax(axis=1)
    strength = blocks[np.arange(len(blocks)), within]
    best = np.argsort(-strength, kind="stable")[:count]
    best = best[strength[best] > max(0, 1e-4 * strength.max())]
    return np.column_stack(
        [best % columns * 3 + within[best] % 3, best // columns * 3 + within[best] // 3]
    ).astype(np.float32)


def random_points(symbol: Array, count: int) -> Array:
    """Table VI's baseline: points anywhere on the page, seeded by the image itself."""
    rng = np.random.default_rng(int(symbol.sum()))
    return (rng.random((count * bool(symbol.any()), 2)) * symbol.shape[::-1]).astype(np.float32)


def orient(symbol: Array, points: Array, orientation: str, scale: float) -> Array:
    """Each window's angle: Bay's, none, across the strokes, or from the symbol's centre."""
    if orientation == "haar":
        return dominant_orientation(symbol, points, scale)
    if orientation == "stroke":
        return _across_strokes(symbol, points, scale)
    x, y = (points - (np.array(symbol.shape[::-1]) - 1) / 2).T
    return np.arctan2(y, x) * (orientation == "radial")


def _across_strokes(symbol: Array, points: Array, scale: float) -> Array:
    """The main axis of the structure tensor, pointing to the side that has more ink.

    Bay's angle is unsteady on a thin line, whose two edges pull opposite ways.
    """
    small = cv2.pyrDown(symbol).astype(np.float32)
    dy, dx = np.gradient(small)
    x, y = (points // 2).astype(int).T
    tensor = cv2.GaussianBlur(cv2.merge([dx * dx - dy * dy, 2 * dx * dy]), (0, 0), 0.6 * scale)
    angles = np.arctan2(tensor[y, x, 1], tensor[y, x, 0]) / 2
    down, right = np.gradient(cv2.GaussianBlur(small, (0, 0), 1.5 * scale))
    return angles + np.pi * (right[y, x] * np.cos(angles) + down[y, x] * np.sin(angles) < 0)


DETECTORS = {"harris": harris, "random": random_points}
