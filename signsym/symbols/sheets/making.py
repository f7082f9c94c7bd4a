"""Sheets made from a legend: its symbols in many poses and pens, among wires, walls and words."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from signsym.base import Array
from signsym.symbols.copies import WAYS
from signsym.symbols.degradation import disc
from signsym.symbols.sheets.examples import Boxed, Example
from signsym.symbols.sheets.paper import PEN, zoomed
from signsym.symbols.sheets.scenery import any_label, draw_frames, draw_wire

MARGIN = 4  # around an example, into which its pen may grow
FINE = 2  # wires and walls are drawn so much larger, for their smooth edges


class Placed(NamedTuple):
    ink: Array
    box: Array
    leads: list[tuple[Array, Array]]  # where a wire may go on from, and which way


def make_sheet(
    examples: Sequence[Example],
    shape: tuple[int, int],
    rng: Generator,
    sizes: tuple[float, float] = (22, 64),
    bend: float = 1,
    spacing: float = 0,
) -> Boxed:
    """Every class is as likely. `sizes` bound a typical symbol's side, in pixels.

    `bend` is how far a symbol departs from its drawing, and `spacing` how many of its own sides
    it keeps clear of others.
    """
    page, scenery = np.zeros(shape, np.uint8), np.zeros(np.multiply(shape, FINE), np.uint8)
    taken, covered = np.zeros(shape, bool), np.zeros(shape, np.uint8)
    known = np.array([example.label for example in examples])
    usual = np.median([example.size for example in examples])
    size = np.exp(rng.uniform(*np.log(sizes)))
    pen = min(PEN, size / 20) * np.exp(rng.normal(0, 0.22))
    draw_frames(scenery, FINE * pen, FINE * size, rng)
    boxes, labels = [], []
    for _ in range(int(page.size / (size * (1.8 + spacing)) ** 2)):
        example = examples[rng.choice(np.flatnonzero(known == rng.choice(np.unique(known))))]
        # A legend may or may not keep its symbols' proportions to each other.
        side = size * (example.size / usual) ** rng.uniform(0.5, 1)
        ink, box, leads = _posed(example, max(side * rng.uniform(0.8, 1.25), 8), pen, bend, rng)
        at = _free_place(taken, ink.shape, rng)
        if at is None:
            continue
        _paste(page, ink, at)
        x0, y0, x1, y1 = (box + np.tile(at, 2)).round().astype(int).clip(0)
        gap = int(spacing * side / 2) + 2
        taken[max(y0 - gap, 0) : y1 + gap, max(x0 - gap, 0) : x1 + gap] = True
        hull = cv2.convexHull(cv2.findNonZero((ink >= ink.max() // 2).view(np.uint8)) + at)
        cv2.fillConvexPoly(covered, hull.astype(np.int32), 1)
        for start, way in leads:
            draw_wire(scenery, FINE * (start + at + 0.25), way, FINE * pen, FINE * size, rng)
        boxes.append(box + np.tile(at, 2))
        labels.append(example.label)
    scenery = cv2.resize(scenery, shape[::-1], interpolation=cv2.INTER_AREA)
    np.maximum(page, scenery * (1 - covered), out=page)
    _write_labels(page, covered, size * rng.uniform(0.22, 0.5), rng)
    return Boxed(page, np.reshape(boxes, (-1, 4)), np.array(labels, int))


def _side(example: Example) -> float:
    return float(max(example.box[2:] - example.box[:2]))


def _posed(example: Example, side: float, pen: float, bend: float, rng: Generator) -> Placed:
    """Mostly upright or by quarter turns. Its own pose is the likeliest, to tell twins apart."""
    zoom = side / _side(example)
    wider = pen / zoom * np.exp(rng.normal(0.1, 0.2 * bend)) - example.pen
    wider = np.clip(wider, -example.pen / 2, 2 * MARGIN)
    ink, brush = np.pad(example.ink, MARGIN), disc(1 + 2 * round(abs(wider) / 2))
    ink = cv2.dilate(ink, brush) if wider > 0 else cv2.erode(ink, brush)
    box = example.box + MARGIN
    if zoom < 0.7:
        shrink = zoom * 1.4
        ink, box, zoom = zoomed(ink, shrink), box * shrink, 1 / 1.4
    if rng.random() < 0.7 * bend:
        ink, box = _bent(ink, box, bend, rng)
    chance = rng.random()
    angle = 0 if chance < 0.4 else rng.integers(4) * 90 if chance < 0.88 else rng.uniform(0, 360)
    mirror = -1 if rng.random() < (0.3 if chance < 0.4 else 0.5) else 1
    turn = cv2.getRotationMatrix2D((0, 0), float(angle), 1)[:, :2] * (mirror, 1)
    move = turn * zoom * np.exp(rng.normal(0, 0.05 + 0.08 * bend) * np.array([1, -1]))
    points = np.argwhere(ink >= ink.max() // 2)[:, ::-1] + 0.5
    # The box of a slanted symbol fits its ink, not its upright box.
    corners = (points.clip(box[:2], box[2:]) if angle % 90 else box.reshape(2, 2)) @ move.T
    both = np.vstack([points @ move.T, corners])
    low = both.min(axis=0) - 2
    size, shift = (both.max(axis=0) - low).astype(int) + 3, move.sum(axis=1) / 2 - 0.5 - low
    tips = _leads(points, 2.5 * pen / zoom, rng)
    return Placed(
        cv2.warpAffine(ink, np.column_stack([move, shift]), size.tolist()),
        np.concatenate([corners.min(axis=0) - low, corners.max(axis=0) - low]),
        [(start @ move.T - low - 0.5, turn @ way) for start, way in tips],
    )


def _bent(ink: Array, box: Array, bend: float, rng: Generator) -> tuple[Array, Array]:
    """In other proportions within, as another draughtsman's; and at times wavy, as by hand."""
    places, box = [], box.copy()
    for axis, length in enumerate(ink.shape[::-1]):
        knots = np.append(0, np.exp(rng.normal(0, 0.25 * bend, 4)).cumsum())
        steps = np.arange(length)
        places.append(np.interp(steps, knots / knots[-1] * length, np.linspace(0, length, 5)))
        box[axis::2] = np.interp(box[axis::2], places[-1], steps)
    grid = np.dstack(np.meshgrid(*places)).astype(np.float32)
    if rng.random() < 0.2:
        waves = rng.normal(0, 0.02 * bend * max(ink.shape), (4, 4, 2)).astype(np.float32)
        grid += cv2.resize(waves, ink.shape[::-1], interpolation=cv2.INTER_CUBIC)
    return cv2.remap(ink, grid[..., 0], grid[..., 1], cv2.INTER_LINEAR), box


def _leads(points: Array, narrow: float, rng: Generator) -> list[tuple[Array, Array]]:
    """A narrow tip of the ink is the end of a wire. A broad one gets a wire by chance."""
    leads = []
    for way in WAYS:
        reach, across = points @ way, points @ way[::-1]
        tip = np.flatnonzero(reach > reach.max() - 2)
        tip = tip[np.argsort(across[tip], kind="stable")]
        for run in np.split(tip, np.flatnonzero(np.diff(across[tip]) > 2) + 1):
            if rng.random() < (0.75 if np.ptp(across[run]) < narrow else 0.1):
                leads.append((points[run].mean(axis=0), way))
    return leads


def _write_labels(page: Array, covered: Array, height: float, rng: Generator) -> None:
    """Clear of the ink, but for a few that touch it, or that stand in a symbol's free space."""
    busy = (page > 100) | (covered > 0)
    for _ in range(int(page.size / (max(height, 8) * rng.uniform(3, 7)) ** 2)):
        label = any_label(max(height, 7) * rng.uniform(0.8, 1.2), rng)
        chance = rng.random()
        avoided = busy if chance < 0.6 else page > 100 if chance < 0.95 else covered > 0
        if (at := _free_place(avoided, label.shape, rng)) is not None:
            _paste(page, label, at)
            busy[at[1] : at[1] + label.shape[0], at[0] : at[0] + label.shape[1]] = True


def _free_place(taken: Array, shape: tuple[int, ...], rng: Generator) -> Array | None:
    room = np.subtract(taken.shape, shape)[::-1]
    for x, y in rng.integers(room, size=(6, 2)) if room.min() > 0 else ():
        if not taken[y : y + shape[0], x : x + shape[1]].any():
            return np.array([x, y])
    return None


def _paste(page: Array, ink: Array, at: Array) -> None:
    part = page[at[1] : at[1] + ink.shape[0], at[0] : at[0] + ink.shape[1]]
    np.maximum(part, ink, out=part)
