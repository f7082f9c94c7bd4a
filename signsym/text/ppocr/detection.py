"""Find lines and words, at the sizes given and then wherever the print is too small for them."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np
from scipy.special import expit

from signsym.base import Array
from signsym.io.images import resize, working_side
from signsym.text.ppocr import networks
from signsym.text.ppocr.fitting import fit_ribbon
from signsym.text.ppocr.ribbons import Ribbon

LINE_ODDS, WORD_ODDS = -0.85, -1.0  # the log odds from which a pixel is in a core
UNCLIP = 1.5  # a line's margin around its core, over the core's area per perimeter
MIN_PIXELS, MIN_SCORE = 12, 0.67  # of a core
MIN_HEIGHT = 9  # in the image: nothing lower can be read
SMALL = 14  # pixels: lower text deserves a closer look
TILE, OVERLAP = 1152, 64  # large views are cut up, to bound the memory


class Region(NamedTuple):
    """A place that may hold text."""

    ribbon: Ribbon
    score: float
    is_word: bool  # or a line


def find_regions(image: Array, sides: Sequence[int]) -> list[Region]:
    """The lines and words of an RGB image, in its pixels. Most text is found several times."""
    own = max(image.shape[:2])
    views = sorted({min(working_side(image.shape[:2], side), 2 * own) for side in sides})
    found: list[Region] = []
    for side in views:
        last = _look(image, side)
        # The largest view sees small text better.
        found += [r for r in last if side == views[-1] or r.ribbon.height * side / own > SMALL]
    while 1.4 * side < own:
        small = [r.ribbon for r in last if r.ribbon.height * side / own < SMALL]
        # Below half size, legible print may leave no trace at all.
        everywhere = 2 * side < own or not found
        side = min(2 * side, own)
        closer = _look(image, side, None if everywhere else small)
        last = [r for r in closer if r.ribbon.height * side / own < 4 * SMALL]
        found += last
    return [r for r in found if r.ribbon.height >= MIN_HEIGHT]


def _look(image: Array, side: int, near: Sequence[Ribbon] | None = None) -> list[Region]:
    """What the detector sees with the longer side at `side`: everywhere, or near some ribbons."""
    view, zoom = resize(image, side), side / max(image.shape[:2])
    maps = np.full((2, *view.shape[:2]), -np.inf, np.float32)
    places = [zoom * ribbon.at(np.linspace(0, 1, 9)).middle for ribbon in near or ()]
    for (top, bottom), (left, right) in product(*map(_spans, view.shape[:2])):
        y, x = max(top - OVERLAP, 0), max(left - OVERLAP, 0)
        end = right + OVERLAP, bottom + OVERLAP
        if near is None or any(((p >= (x, y)) & (p < end)).all(axis=1).any() for p in places):
            tiles = networks.text_maps(view[y : end[1], x : end[0]])
            for whole, tile in zip(maps, tiles, strict=True):
                whole[top:bottom, left:right] = tile[top - y : bottom - y, left - x : right - x]
    regions = []
    for core, score in _cores(maps[0], LINE_ODDS):
        margin = UNCLIP * core.length / (2 * (core.length + core.height))
        regions.append(Region(core.padded(margin, margin).scaled(1 / zoom), score, False))
    for core, score in _cores(maps[1], WORD_ODDS):
        margin = min(core.length / core.height, 1) / 2
        regions.append(Region(core.padded(margin, margin).scaled(1 / zoom), score, True))
    return regions


def _spans(length: int) -> list[tuple[int, int]]:
    if length <= TILE + 2 * OVERLAP:
        return [(0, length)]
    return [(start, min(start + TILE, length)) for start in range(0, length, TILE)]


def _cores(odds: Array, threshold: float) -> Iterator[tuple[Ribbon, float]]:
    """Each patch above the threshold whose mean probability is high enough, with that mean."""
    above = (odds > threshold).view(np.uint8)
    contours, nesting = cv2.findContours(above, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    for i, contour in enumerate(contours):
        x, y, width, height = cv2.boundingRect(contour)
        window = np.s_[y : y + height, x : x + width]
        patch = cv2.fillPoly(np.zeros((height, width), np.uint8), [contour], 1, offset=(-x, -y))
        inside = (patch & above[window]).view(bool)
        is_hole = nesting[0, i, 3] >= 0
        if is_hole or np.count_nonzero(inside) < MIN_PIXELS:
            continue
        if (score := float(expit(odds[window][inside]).mean())) >= MIN_SCORE:
            pixels = np.argwhere(inside)[:, ::-1] + np.array([x + 0.5, y + 0.5])
            yield fit_ribbon(pixels[:: 1 + len(pixels) // 1000]), score
