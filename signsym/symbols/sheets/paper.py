"""From a sheet as it was scanned to its ink alone, and the width of its pen.

Ink is a uint8 image: 0 is paper, and 255 a full stroke.
"""

from typing import NamedTuple

import cv2
import numpy as np

from signsym.base import Array
from signsym.io.images import Source, load_image, resize, to_grey
from signsym.symbols.normalisation import MIN_CONTRAST

PEN = 2.2  # pixels; every drawing is scaled until its thinner strokes are so wide
MOST_ZOOM = 2
SAMPLE = 2_000_000  # pixels, from which a sheet's levels, grain and pen are measured


class Paper(NamedTuple):
    ink: Array
    zoom: float  # from the original's pixels to these
    size: tuple[int, int]  # the original's width and height


def load_paper(source: Source) -> Paper:
    """A sheet's ink, drawn with a pen PEN wide. It may be light on dark, shaded or speckled."""
    grey = _without_specks(to_grey(load_image(source)))
    blur = _blur_for_grain(grey)
    ink = _ink(cv2.GaussianBlur(grey, (0, 0), blur, dst=grey) if blur else grey)
    pen = pen_width(ink, 4) / (1 + blur / 2)
    # Enlarging must not take the largest sheets past their memory.
    zoom = min(PEN / pen, MOST_ZOOM, max(1, (2e8 / ink.size) ** 0.5))
    return Paper(zoomed(ink, zoom), zoom, (ink.shape[1], ink.shape[0]))


def zoomed(ink: Array, zoom: float) -> Array:
    if min(ink.shape) * zoom < 1:
        return np.zeros((1, 1), np.uint8)
    way = cv2.INTER_AREA if zoom < 1 else cv2.INTER_CUBIC
    return ink if zoom == 1 else cv2.resize(ink, None, fx=zoom, fy=zoom, interpolation=way)


def pen_width(ink: Array, span: int = 0) -> float:
    """The ink that a row or a column meets in crossing one of the thinner strokes.

    Only strokes that go on for `span` pixels on both sides count, and so no dust.

    >>> pen_width(np.pad(np.full((3, 40), 255, np.uint8), 5))
    3.0
    """
    step, runs = 1 + ink.size // SAMPLE, []
    for lines in (ink, ink.T):
        rows = np.arange(span, len(lines) - span, step)
        lasting = np.minimum.reduce([lines[rows + shift] for shift in {-span, 0, span // 2, span}])
        flat, lasting = (np.pad(part, ((0, 0), (1, 1))).ravel() for part in (lines[rows], lasting))
        edges = np.flatnonzero(np.diff(flat > 48)) + 1
        if len(edges):
            full = np.maximum.reduceat(lasting, edges)[::2] > 127
            runs += np.add.reduceat(flat, edges, dtype=np.int64)[::2][full].tolist()
    return max(float(np.quantile(runs, 0.4)) / 255, 0.5) if runs else PEN


def _ink(grey: Array) -> Array:
    step = 1 + int((grey.size / SAMPLE) ** 0.5)
    sample = grey[::step, ::step]
    if np.median(sample) < sample.mean():  # the strokes pull the mean away from the paper
        grey = cv2.bitwise_not(grey)
    paper = cv2.resize(_shading(grey), grey.shape[::-1])
    depth = cv2.subtract(paper, grey, dst=paper)
    sample = np.ascontiguousarray(depth[::step, ::step])
    level = max(cv2.threshold(sample, 0, 1, cv2.THRESH_OTSU)[0], MIN_CONTRAST)
    if not (sample > level).any():
        return np.zeros_like(depth)
    ground = np.median(sample)
    full = np.quantile(sample[sample > level], 0.7)
    ground += (full - ground) / 10
    shades = np.interp(np.arange(256), (ground, full), (0, 255)).astype(np.uint8)
    return cv2.LUT(depth, shades, dst=depth)


def _shading(grey: Array) -> Array:
    """The paper's own shade, small. A wall or a filled area is never taken for a shadow."""
    step = 1 + max(grey.shape) // 1024
    small = resize(np.ascontiguousarray(grey[::step, ::step]), 128)
    paper = cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((15, 15), np.uint8))
    return np.maximum(paper, np.uint8(np.median(paper) / 2))


def _without_specks(grey: Array) -> Array:
    """Even the thinnest stroke has two neighbours; a speck, or a hole, has fewer."""
    dark = (grey < (int(grey.min()) + int(grey.max())) // 2).view(np.uint8)
    around = cv2.boxFilter(dark, -1, (3, 3), normalize=False)
    specks = (around <= 2) & dark | (around >= 8) & (dark ^ 1)
    ink = min(cv2.countNonZero(dark), dark.size - cv2.countNonZero(dark))
    if cv2.countNonZero(specks) < 0.02 * ink:
        return grey
    return cv2.copyTo(cv2.medianBlur(grey, 3), specks, grey)


def _blur_for_grain(grey: Array) -> float:
    """On clean paper, most pixels equal their neighbours."""
    rows = grey[:: 1 + grey.size // SAMPLE]
    if rows.shape[1] < 64:
        return 0
    jumps = np.abs(np.diff(rows.astype(np.int16), 2))
    stretches = jumps[:, : jumps.shape[1] // 60 * 60].reshape(-1, 60).mean(axis=1)
    grain = np.quantile(stretches, 0.25) / max(np.ptp(rows), 1)
    return min(2.5, 0.5 + 3 * grain) if grain > 0.02 else 0
