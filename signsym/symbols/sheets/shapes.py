"""A legend's symbols as strokes, centred, and with a longer side of 1."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from signsym.base import Array
from signsym.symbols.sheets.examples import SIDE, Example
from signsym.symbols.sheets.hits import CORNERS
from signsym.symbols.sheets.paper import PEN, zoomed
from signsym.symbols.sheets.strokes import find_strokes, thinned

FINE = 1 / 28  # between the points that are fitted
MOST_POINTS = 640
DETAIL = 0.32  # a smaller loose piece, such as a letter, may be other on the sheet
MAP = 64  # cells of a shape's map, which reaches from -1 to 1


class Shapes(NamedTuple):
    """A row for each shape."""

    labels: Array
    sizes: Array  # in the legend's pixels
    points: Array  # those of its body, of which any first few are spread evenly; then its details
    counts: Array  # where each of the two ends
    outlines: Array  # convex, around the ink
    boxes: Array
    outside: Array  # a map of the distance beyond the outline; 1 around its details
    filled: Array  # a map: 1 in filled areas, -1 on the paper within the outline, else 0


def shapes_of(examples: Sequence[Example]) -> Shapes:
    return Shapes(*map(np.array, zip(*map(_shape, examples), strict=True)))


def spread(points: Array, count: int) -> Array:
    """The first point and some more, each the farthest from those before it."""
    chosen, gaps = [], np.full(len(points), np.inf)
    for _ in range(min(count, len(points))):
        chosen.append(points[gaps.argmax()])
        gaps = np.minimum(gaps, ((points[:, :2] - chosen[-1][:2]) ** 2).sum(axis=1))
    return np.array(chosen, np.float32).reshape(-1, 4)


def _shape(example: Example) -> tuple[object, ...]:
    centre = example.box.reshape(2, 2).mean(axis=0)
    side = max(example.box[2:] - example.box[:2])
    zoom = float(np.clip(PEN / example.pen, 32 / SIDE, 100 / SIDE))
    found = thinned(find_strokes(zoomed(example.ink, zoom)), max(FINE * side * zoom, 1.0))
    ink = (example.ink >= example.ink.max() // 2).view(np.uint8)
    loose = _details(ink, DETAIL * side)
    x, y = (found[:, :2] / zoom).astype(int).clip(0, np.array(ink.shape[::-1]) - 1).T
    found[:, :2] = (found[:, :2] / zoom - centre) / side
    box = (example.box - np.tile(centre, 2)) / side
    boxed = (abs(found[:, :2]) < box[2:] + 0.02).all(axis=1)
    detail = cv2.dilate(loose, np.ones((3, 3), np.uint8))[y, x] > 0
    body, details = (spread(found[boxed & part], MOST_POINTS // 2) for part in (~detail, detail))
    body = (
        body if len(body) else np.array([[0, 0, 1, 0]], np.float32)
    )  # a smudge: it will match nothing
    counts = len(body), len(body) + len(details)
    points = np.pad(np.vstack([body, details]), ((0, MOST_POINTS - counts[1]), (0, 0)))

    pixels = ((np.argwhere(ink)[:, ::-1] + 0.5 - centre) / side).clip(box[:2], box[2:])
    angles = np.arange(CORNERS) * 2 * np.pi / CORNERS + 0.01
    outline = pixels[(pixels @ [np.cos(angles), np.sin(angles)]).argmax(axis=0)]
    within = np.zeros((MAP, MAP), np.uint8)
    cv2.fillConvexPoly(within, ((outline + 1) * MAP / 2).astype(np.int32), 1)
    outside = (_depth(1 - within) - _depth(within)) * 2 / MAP

    steps = ((np.arange(MAP) + 0.5) * 2 / MAP - 1) * side
    x, y = np.meshgrid(*(np.float32(steps + at - 0.5) for at in centre))
    inked, clear = (cv2.remap(_depth(mask), x, y, cv2.INTER_LINEAR) for mask in (ink, 1 - ink))
    margin = max(0.04 * side, 0.4 * example.pen)
    filled = (inked > example.pen / 2 + margin).astype(np.int8) - ((clear > margin) & (within > 0))
    free = cv2.remap(_depth(1 - loose, 1), x, y, cv2.INTER_LINEAR) < 0.08 * side
    free &= within > 0
    outside[free], filled[free] = 1, 0
    return example.label, example.size, points, counts, outline, box, outside, filled


def _details(ink: Array, side: float) -> Array:
    """The mask of the small loose pieces, unless there is little else."""
    _, pieces, stats, _ = cv2.connectedComponentsWithStats(ink)
    loose = (stats[:, 2:4].max(axis=1) < side)[pieces] & ink
    return loose if loose.sum() < 0.7 * ink.sum() else np.zeros_like(ink)


def _depth(mask: Array, beyond: int = 0) -> Array:
    padded = np.pad(mask, 1, constant_values=beyond)
    return cv2.distanceTransform(padded, cv2.DIST_L2, 5)[1:-1, 1:-1]
