"""Dense grey SIFT (Con-Text, section 4.2).

D. Lowe, "Distinctive image features from scale-invariant keypoints", IJCV 60(2), 2004. On a
grid, neighbouring descriptors share their cells, so each cell is summed only once.
"""

import cv2
import numpy as np
from numba import njit

from signsym.base import Array
from signsym.config.photos import SiftSettings
from signsym.io.images import resize, to_grey

FAST = {"reassoc", "contract", "nnan", "nsz"}  # no estimated roots, which differ between makers
_OFFSETS = np.arange(4) - 1.5
_WINDOW = np.exp(-(_OFFSETS**2 + _OFFSETS[:, None] ** 2) / (2 * 2.0**2)).astype(np.float32)


def dense_sift(image: Array, settings: SiftSettings) -> Array:
    """Upright descriptors, one every `step` pixels: uint8 (rows, columns, 128)."""
    grey = to_grey(image)
    if max(grey.shape) > settings.side:
        grey = resize(grey, settings.side)
    short = [(0, max(0, 4 * settings.cell - side)) for side in grey.shape]
    smooth = cv2.GaussianBlur(
        np.pad(grey, short, "edge").astype(np.float32), (0, 0), settings.cell / 5
    )
    dx, dy = (cv2.Sobel(smooth, cv2.CV_32F, *order, ksize=1) for order in ((1, 0), (0, 1)))
    strength, angle = cv2.cartToPolar(dx, dy)
    # Cells lie on a lattice fine enough to hold those of every descriptor.
    pitch = int(np.gcd(settings.step, settings.cell))
    cells = _cells(strength, angle, pitch)
    if (span := settings.cell // pitch) > 1:
        tent = 1 - np.abs(np.arange(1 - span, span)) / span
        cells = cv2.sepFilter2D(cells, -1, tent, tent, borderType=cv2.BORDER_CONSTANT)
    return _descriptors(cells, settings.step // pitch, span, _WINDOW)


@njit(cache=True, nogil=True, fastmath=FAST)
def _cells(strength: Array, angle: Array, pitch: int) -> Array:
    """Share each gradient between two directions and the four lattice points around it."""
    height, width = strength.shape
    cells = np.zeros((height // pitch + 2, width // pitch + 2, 8), np.float32)
    row = np.empty(cells.shape[1:], np.float32)
    lefts, rights = np.arange(width) // pitch, (np.arange(width) % pitch / pitch).astype(np.float32)
    for y in range(height):
        row[:] = 0
        for x in range(width):
            turn = angle[y, x] * np.float32(4 / np.pi)
            first = np.uint32(turn)
            second = strength[y, x] * (turn - np.float32(first))
            for direction, mass in ((first & 7, strength[y, x] - second), (first + 1 & 7, second)):
                row[lefts[x], direction] += mass - mass * rights[x]
                row[lefts[x] + 1, direction] += mass * rights[x]
        down = np.float32(y % pitch / pitch)
        for x in range(len(row)):
            for k in range(8):
                cells[y // pitch, x, k] += row[x, k] - row[x, k] * down
                cells[y // pitch + 1, x, k] += row[x, k] * down
    return cells[:-1, :-1]


@njit(cache=True, nogil=True, fastmath=FAST)
def _descriptors(cells: Array, step: int, span: int, window: Array) -> Array:
    rows = (cells.shape[0] - 3 * span - 1) // step + 1
    columns = (cells.shape[1] - 3 * span - 1) // step + 1
    descriptors, v = np.empty((rows, columns, 128), np.uint8), np.empty(128, np.float32)
    for y in range(rows):
        for x in range(columns):
            energy = np.float32(0)
            for i in range(4):
                for j in range(4):
                    for k in range(8):
                        value = window[i, j] * cells[y * step + i * span, x * step + j * span, k]
                        v[32 * i + 8 * j + k] = value
                        energy += value * value
            # Lowe's cap on any one gradient, then unit length, stored as 512ths.
            cap, energy = np.float32(0.2) * np.sqrt(energy), np.float32(1e-12)
            for k in range(128):
                v[k] = min(v[k], cap)
                energy += v[k] * v[k]
            gain = np.float32(512) / np.sqrt(energy)
            for k in range(128):
                descriptors[y, x, k] = min(v[k] * gain + np.float32(0.5), np.float32(255))
    return descriptors
