"""The SURF-64 descriptor. OpenCV's wheels leave it out.

H. Bay, A. Ess, T. Tuytelaars, L. Van Gool, "Speeded-up robust features", CVIU 110(3), 2008.
Points are rows of (x, y); angles are radians from the x axis towards the y axis, which points down.
"""

import cv2
import numpy as np
from numba import njit

from signsym.base import Array

_STEPS = np.arange(20) - 9.5
_WEIGHTS = np.exp(-(_STEPS**2 + _STEPS[:, None] ** 2) / (2 * 3.3**2)).astype(np.float32)


def surf(image: Array, points: Array, scale: float, angles: Array | None = None) -> Array:
    """Describe each point of a grey image by a window 20 `scale` wide: float32 (points, 64).

    Each of the 4 x 4 cells gives the sums of dx, dy, |dx| and |dy|. Without `angles`, windows
    are turned to their dominant orientation.
    """
    points = np.ascontiguousarray(points, np.float32).reshape(-1, 2)
    if angles is None:
        angles = dominant_orientation(image, points, scale)
    dx, dy = haar_responses(image, max(1, round(scale)))
    sums = _cell_sums(dx, dy, points, np.asarray(angles, np.float32), np.float32(scale), _WEIGHTS)
    return sums / np.linalg.norm(sums, axis=1, keepdims=True).clip(1e-12)


def unhanded(descriptors: Array) -> Array:
    """Each descriptor or its mirror image about the window's axis, so that both give the same."""
    cells = descriptors.reshape(-1, 4, 4, 4)
    mirrored = cells[:, ::-1] * np.array([1, -1, 1, 1], np.float32)
    busier = cells[:, :2, :, 2:].sum(axis=(1, 2, 3)) > cells[:, 2:, :, 2:].sum(axis=(1, 2, 3))
    return np.where(busier[:, None], descriptors, mirrored.reshape(-1, 64))


def haar_responses(image: Array, half: int) -> tuple[Array, Array]:
    """Right minus left and bottom minus top, over squares of side 2 `half`.

    Element (y, x) belongs to the square centred on the top left corner of that pixel.
    """
    image = np.asarray(image, np.float32)
    step, flat = np.repeat(np.array([-1, 1], np.float32), half), np.ones(2 * half, np.float32)
    dx, dy = (
        cv2.sepFilter2D(image, cv2.CV_32F, *kernels, borderType=cv2.BORDER_REPLICATE)
        for kernels in ((step, flat), (flat, step))
    )
    return dx, dy


def dominant_orientation(image: Array, points: Array, scale: float) -> Array:
    """The direction of the longest sum of responses within a 60° sector, 6 `scale` around."""
    dx, dy = haar_responses(image, max(1, round(2 * scale)))
    grid = np.argwhere(np.hypot(*np.mgrid[-6:7, -6:7]) < 6) - 6
    weights = np.exp(-(grid**2).sum(axis=1) / (2 * 2.0**2))
    x, y = np.moveaxis(np.floor(points[:, None] + grid * scale + 1).astype(int), -1, 0)
    at = y.clip(0, image.shape[0] - 1) * image.shape[1] + x.clip(0, image.shape[1] - 1)
    u, v = dx.take(at) * weights, dy.take(at) * weights
    # 72 directions, of which a sector spans 12.
    bins = (np.arctan2(v, u) * (36 / np.pi) + 72.5).astype(int) % 72 + 72 * np.arange(len(points))[
        :, None
    ]
    sectors = ((np.arange(72) - np.arange(72)[:, None]) % 72 < 12).astype(float)
    u, v = (
        np.bincount(bins.ravel(), w.ravel(), 72 * len(points)).reshape(-1, 72) @ sectors
        for w in (u, v)
    )
    return np.arctan2(v, u)[np.arange(len(points)), (u * u + v * v).argmax(axis=1)]


@njit(cache=True, nogil=True)
def _cell_sums(
    dx: Array, dy: Array, points: Array, angles: Array, scale: float, weights: Array
) -> Array:
    sums = np.zeros((len(points), 64), np.float32)
    height, width = dx.shape
    for p in range(len(points)):
        cos, sin = np.cos(angles[p]), np.sin(angles[p])
        for cell in range(16):
            along = across = along_size = across_size = np.float32(0)
            for row in range(cell // 4 * 5, cell // 4 * 5 + 5):
                for column in range(cell % 4 * 5, cell % 4 * 5 + 5):
                    u, v = (column - 9.5) * scale, (row - 9.5) * scale
                    x = points[p, 0] + cos * u - sin * v + 1
                    y = points[p, 1] + sin * u + cos * v + 1
                    if 0 <= x < width and 0 <= y < height:
                        i, j = np.uint32(y), np.uint32(x)
                        a = weights[row, column] * (cos * dx[i, j] + sin * dy[i, j])
                        b = weights[row, column] * (cos * dy[i, j] - sin * dx[i, j])
                        along, across = along + a, across + b
                        along_size, across_size = along_size + abs(a), across_size + abs(b)
            sums[p, 4 * cell], sums[p, 4 * cell + 1] = along, across
            sums[p, 4 * cell + 2], sums[p, 4 * cell + 3] = along_size, across_size
    return sums
