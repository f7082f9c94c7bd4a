"""Group letter shapes into lines, and keep the lines that look like text.

ABBYY does this for the paper. Tesseract's own layout analysis is made for documents.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numba import njit

from signsym.base import Array
from signsym.config.text import LineSettings
from signsym.text.letters import AREA, OUTLINE, STEP, X0, X1, Y0, Y1, find_letters
from signsym.text.words import Box, area, shared_area

# What tells a line of text from clutter. training.fit_line_weights weighs them.
CUES = ("letters", "height", "textness", "sharpness", "unevenness", "slope", "raggedness")
FOR_COLOUR = 1.0  # the opponent channels have half the range of grey
MAX_LINES = 400  # more than can be read at working size
MAX_GAP, MAX_GROWTH, MAX_MISFIT = 1.5, 2.0, 2.5  # between neighbouring letters, in heights


class Line(NamedTuple):
    """Letters of one residual, between the edges y = slope x + top and y = slope x + bottom."""

    letters: Array
    plane: int
    slope: float
    top: float
    bottom: float
    box: Box
    cues: Array
    log_odds: float = 0


def find_lines(
    residuals: list[Array], probability: Array, weights: Array, settings: LineSettings
) -> list[Line]:
    """The likeliest lines first. Where two planes show the same line, the likelier is kept."""

    def log_odds(cues: Array) -> Array:
        return weights[0] + cues @ weights[1 : 1 + cues.shape[-1]]

    def worth_fitting(cues: Array) -> Array:
        return log_odds(cues) > settings.log_odds

    scored = (
        line._replace(log_odds=float(log_odds(line.cues)) + FOR_COLOUR * (line.plane > 1))
        for line in candidates(residuals, probability, settings.contrast, worth_fitting)
    )
    lines = [line for line in scored if line.log_odds > settings.log_odds]
    kept: list[Line] = []
    for line in sorted(lines, key=lambda line: -line.log_odds):
        if len(kept) < MAX_LINES and not any(_repeats(line, other) for other in kept):
            kept.append(line)
    return kept


def candidates(
    residuals: list[Array],
    probability: Array,
    contrast: float,
    worth_fitting: Callable[[Array], Array] | None = None,
) -> Iterator[Line]:
    """Every group of letters. Most are clutter, which their first five cues can rule out early."""
    planes = [_letter_shapes(residual, contrast) for residual in residuals]
    sharpest = max((shapes[:, STEP] / shapes[:, OUTLINE]).max(initial=1) for shapes in planes)
    scale = np.array(probability.shape) / residuals[0].shape
    for plane, shapes in enumerate(planes):
        group, cues, plausible = _groups(shapes, probability, scale, sharpest)
        for i in np.flatnonzero(plausible & worth_fitting(cues) if worth_fitting else plausible):
            yield _fit(shapes[group == i], plane, cues[i])


def _letter_shapes(residual: Array, contrast: float) -> Array:
    """The shapes that are neither blots nor hairlines, from left to right."""
    shapes = find_letters(residual, contrast)
    width, height = shapes[:, X1] - shapes[:, X0], shapes[:, Y1] - shapes[:, Y0]
    stroke = 2 * shapes[:, AREA] / shapes[:, OUTLINE]
    shapes = shapes[(stroke > 0.02 * height) & (stroke < 0.36 * height) & (width < 12 * height)]
    return shapes[np.argsort(shapes[:, X0], kind="stable")]


def _groups(
    shapes: Array, probability: Array, scale: Array, sharpest: float
) -> tuple[Array, Array, Array]:
    """Each shape's group; and for each group, its first five cues and whether it could be text."""
    _, group, size = np.unique(_link(shapes), return_inverse=True, return_counts=True)
    width, height = shapes[:, X1] - shapes[:, X0], shapes[:, Y1] - shapes[:, Y0]
    rows, columns = ((shapes[:, [Y0, X0]] + shapes[:, [Y1, X1]]) / 2 * scale).astype(int).T

    def mean(values: Array) -> Array:
        return np.bincount(group, values) / size

    log_height = mean(np.log(height))
    cues = [
        np.log(size),
        np.minimum(log_height, np.log(100)),
        mean(probability[rows, columns]),
        mean(np.log(shapes[:, STEP] / shapes[:, OUTLINE] / sharpest)),
        np.sqrt(mean((np.log(height) - log_height[group]) ** 2)),
    ]
    # A lone shape may be a joined-up word, if it is wide and its outline winds.
    winding = mean(shapes[:, OUTLINE] / (2 * (width + height)))
    plausible = (size > 1) | (winding > 1.5) & (mean(width / height) > 1.3)
    return group, np.column_stack(cues), plausible


def _fit(letters: Array, plane: int, cues: Array) -> Line:
    x = (letters[:, X0] + letters[:, X1]) / 2
    height = float(np.median(letters[:, Y1] - letters[:, Y0]))
    # Theil and Sen's median slope, which ascenders and descenders do not tilt.
    right, left = np.nonzero(x[:, None] - x > height)
    rises = (letters[right][:, [Y0, Y1]] - letters[left][:, [Y0, Y1]]) / (x[right] - x[left])[
        :, None
    ]
    slope = float(np.median(rises)) if len(right) > 1 else 0.0
    tops, bottoms = letters[:, Y0] - slope * x, letters[:, Y1] - slope * x
    baseline = np.median(bottoms)
    top = max(tops.min(), np.median(tops) - 0.6 * height)
    bottom = min(bottoms.max(), baseline + 0.5 * height)
    box = (*letters[:, [X0, Y0]].min(axis=0).tolist(), *letters[:, [X1, Y1]].max(axis=0).tolist())
    ragged = np.abs(bottoms - baseline).mean() / (bottom - top)
    # A long straight row is no less a line for being slanted.
    slant = abs(slope) * min(1, 6 / len(letters))
    return Line(letters, plane, slope, top, bottom, box, np.array([*cues, slant, ragged]))


def _repeats(line: Line, other: Line) -> bool:
    # Letters and the gaps between them: if both look like text, OCR decides.
    if {line.plane, other.plane} == {0, 1} and other.log_odds - line.log_odds < 1:
        return False
    heights = sorted([line.bottom - line.top, other.bottom - other.top])
    return heights[0] > 0.75 * heights[1] and shared_area(line.box, other.box) > 0.8 * area(
        line.box
    )


@njit(cache=True, nogil=True)
def _link(shapes: Array) -> Array:
    """A group number for each shape: each is joined to its best match on either side."""
    n = len(shapes)
    cost, match = np.full((2, n), MAX_MISFIT), np.full((2, n), -1)
    for i in range(n):
        tall = shapes[i, Y1] - shapes[i, Y0]
        for j in range(i + 1, n):
            space = shapes[j, X0] - shapes[i, X1]
            if space > MAX_GAP * tall:
                break
            low = min(tall, shapes[j, Y1] - shapes[j, Y0])
            high = max(tall, shapes[j, Y1] - shapes[j, Y0])
            level = min(shapes[i, Y1], shapes[j, Y1]) - max(shapes[i, Y0], shapes[j, Y0])
            beside = -0.3 * low < space < MAX_GAP * low and shapes[j, X1] > shapes[i, X1]
            if beside and high < MAX_GROWTH * low and level > max(0.5 * low, 0.4 * high):
                offset = min(abs(shapes[i, Y0] - shapes[j, Y0]), abs(shapes[i, Y1] - shapes[j, Y1]))
                misfit = (max(space, 0) + 2 * offset) / low + np.log(high / low)
                for column in (AREA, STEP):  # over the outline: stroke width, and sharpness
                    misfit += abs(
                        np.log(
                            shapes[i, column]
                            * shapes[j, OUTLINE]
                            / (shapes[j, column] * shapes[i, OUTLINE])
                        )
                    )
                for side, this, that in ((0, i, j), (1, j, i)):
                    if misfit < cost[side, this]:
                        cost[side, this], match[side, this] = misfit, that
    group = np.arange(n)
    for side in range(2):
        for i in range(n):
            a, b = i, i if match[side, i] < 0 else match[side, i]
            while group[a] != a:
                a = group[a]
            while group[b] != b:
                b = group[b]
            group[max(a, b)] = min(a, b)
    for i in range(n):
        group[i] = group[group[i]]
    return group
