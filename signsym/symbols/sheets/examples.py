"""What a finder learns from: single drawings, and sheets with a box around each symbol."""

from typing import NamedTuple

import cv2
import numpy as np

from signsym.base import Array
from signsym.io.images import Source, load_image, resize, to_grey
from signsym.symbols.normalisation import LARGEST, denoise, find_ink
from signsym.symbols.sheets.paper import Paper, pen_width

SIDE = 160  # pixels of an example
BOLDEST = 12  # pens to a side; what seems bolder is filled
RIM = 3  # pixels that are kept around a box, so that the strokes on its edge are whole


class Example(NamedTuple):
    """One symbol's ink, with SIDE pixels to its longer side."""

    ink: Array
    label: int
    box: Array  # the symbol's own part of the ink
    pen: float
    size: float  # its longer side in the original


class Boxed(NamedTuple):
    """A sheet's ink, and every symbol on it."""

    ink: Array
    boxes: Array
    labels: Array


def drawn_example(source: Source, label: int) -> Example:
    """A legend's drawing. Where its wires were cut off, its box ends a little before they do."""
    grey = to_grey(load_image(source, LARGEST))
    mask = find_ink(grey)
    mask = clean if (clean := denoise(mask)).any() else mask
    mask = _without_neighbours(mask)
    shades = resize(grey, max(mask.shape)).astype(np.float32)
    depth = abs(shades - np.median(shades[~mask] if not mask.all() else 255))
    near = cv2.dilate(mask.view(np.uint8), np.ones((5, 5), np.uint8))
    ink = (near * (depth / np.quantile(depth[mask], 0.7).clip(1)).clip(0, 1) * 255).astype(np.uint8)
    x, y, width, height = cv2.boundingRect(mask.view(np.uint8))
    rim = np.minimum(pen_width(ink) * 0.8, np.array(ink.shape[::-1]) / 10)
    box = np.clip([x, y, x + width, y + height], np.tile(rim, 2), np.tile(ink.shape[::-1] - rim, 2))
    margin = RIM + max(width, height) // 16
    return _example(ink, box, label, margin, max(mask.shape) / max(grey.shape))


def boxed_sheet(paper: Paper, boxes: Array, labels: Array) -> Boxed:
    return Boxed(paper.ink, np.reshape(boxes, (-1, 4)) * paper.zoom, labels)


def cut_example(sheet: Boxed, number: int) -> Example:
    return _example(sheet.ink, sheet.boxes[number], int(sheet.labels[number]), RIM, 1)


def _without_neighbours(mask: Array) -> Array:
    """A crop with a margin may catch the rims of other things. A tight one holds nothing else."""
    _, pieces, stats, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8))
    size = np.array(mask.shape[::-1])
    low, high = stats[:, :2] / size, (stats[:, :2] + stats[:, 2:4]) / size
    rims = ((low == 0) & (high < 0.15) | (high == 1) & (low > 0.85)).any(axis=1)
    tight = (low[1:].min(axis=0) == 0).all() and (high[1:].max(axis=0) == 1).all()
    return mask if tight or rims[1:].all() else mask & ~rims[pieces]


def _example(ink: Array, box: Array, label: int, margin: int, zoom: float) -> Example:
    left, top = (box[:2] - margin).clip(0).astype(int)
    ink = ink[top : int(box[3]) + margin, left : int(box[2]) + margin]
    scale = SIDE / max(ink.shape)
    pen = min(pen_width(ink) * scale, SIDE / BOLDEST)
    if pen < 2:  # shrinking would lose its strokes
        ink, pen = cv2.dilate(ink, np.ones((round((2 - pen) / scale) + 1,) * 2, np.uint8)), 2
    ink = resize(ink, SIDE)
    # Enlarged, it is blurred. An edge lies halfway to the darkest ink nearby.
    peak = cv2.dilate(ink, np.ones((int(pen) | 1,) * 2, np.uint8)).clip(150).astype(np.float32)
    ink = (255 * (0.5 + (ink / peak - 0.5) * max(1, scale / 2)).clip(0, 1)).astype(np.uint8)
    size = max(box[2:] - box[:2]) / zoom
    return Example(ink, label, (box - (left, top, left, top)) * scale, float(pen), float(size))
