"""Grey-level morphological reconstruction: Con-Text's equations 1 to 3.

L. Vincent, "Morphological grayscale reconstruction in image analysis", IEEE TIP 2(2), 1993.
"""

import cv2
import numpy as np
from numba import njit

from signsym.base import Array

ROUNDS = 3  # of sweeps, after which so few pixels still change that a queue is quicker


def reconstruct(marker: Array, image: Array) -> Array:
    """Dilate `marker` with a 3 x 3 square, never above `image`, until nothing changes.

    Both are uint8 arrays of one shape. A peak that no marker reaches is cut off:

    >>> image = np.uint8([[2, 2, 9, 2, 7]])
    >>> reconstruct(np.uint8([[0, 0, 0, 0, 7]]), image).tolist()
    [[2, 2, 2, 2, 7]]
    """
    if marker.shape != image.shape or marker.dtype != np.uint8 or image.dtype != np.uint8:
        raise ValueError("marker and image must be uint8 arrays of the same shape")
    # A frame of zeros spares the loops every bounds check.
    ceiling, grown = (
        cv2.copyMakeBorder(a, 1, 1, 1, 1, cv2.BORDER_CONSTANT)
        for a in (image, np.minimum(marker, image))
    )
    # A sweep down the rows uses vector instructions, so sideways ones run on the transpose.
    ceilings = ceiling, cv2.transpose(ceiling)
    for turn in range(2 * ROUNDS):
        _sweep(grown, ceilings[turn % 2])
        grown = cv2.transpose(grown)
    further = np.minimum(cv2.dilate(grown, np.ones((3, 3), np.uint8)), ceiling)
    _flood(further.ravel(), ceiling.ravel(), np.flatnonzero(further != grown), grown.shape[1])
    return further[1:-1, 1:-1]


@njit(cache=True, nogil=True)
def _sweep(grown: Array, ceiling: Array) -> None:
    height = len(grown)
    for step in range(2 * (height - 2)):
        down = step < height - 2
        y = step + 1 if down else 2 * (height - 2) - step
        behind, row, limit = grown[y - 1 if down else y + 1], grown[y], ceiling[y]
        for x in range(len(row) - 2):
            row[x + 1] = min(max(behind[x], behind[x + 1], behind[x + 2], row[x + 1]), limit[x + 1])


@njit(cache=True, nogil=True)
def _flood(grown: Array, ceiling: Array, changed: Array, width: int) -> None:
    """Spread from the changed pixels, the brightest first, so that each pixel rises only once."""
    # One linked list of pixels for each grey level.
    heads, size = np.full(256, -1, np.int32), 0
    pixels, following = np.empty((2, len(changed) + len(grown)), np.int32)
    for p in changed:
        pixels[size], following[size], heads[grown[p]] = p, heads[grown[p]], size
        size += 1
    for level in range(255, 0, -1):
        while heads[level] >= 0:
            p = pixels[heads[level]]
            heads[level] = following[heads[level]]
            for q in (
                p - width - 1,
                p - width,
                p - width + 1,
                p - 1,
                p + 1,
                p + width - 1,
                p + width,
                p + width + 1,
            ):
                value = min(level, ceiling[q])
                if value > grown[q]:
                    grown[q] = value
                    pixels[size], following[size], heads[value] = q, heads[value], size
                    size += 1
