"""Fit lines to groups of letters, and keep the lines that look like text.

ABBYY does this for the paper. Tesseract's own layout analysis is made for documents.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from statistics import median  # quicker than NumPy's for so few
from typing import NamedTuple

import numpy as np
from shapely import Polygon, STRtree, make_valid

from signsym.base import Array
from signsym.config.text import LineSettings
from signsym.text.arcs import Arc, as_rows, fit_arc
from signsym.text.groups import find_groups
from signsym.text.letters import OUTLINE, STEP, X0, X1, Y0, Y1, hull
from signsym.text.links import centres
from signsym.text.views import View

CUES = ("slope", "ragged bottom", "ragged top")
LIKELY = -3.5  # the log odds from which a line may take in more letters
REACH = 1.0  # how far it looks for the next, in heights
PLAIN = -1.0  # the log odds of a group that is plainly text
MAX_LINES = 400  # more than a page of print has


class Line(NamedTuple):
    """Letters of one residual, in a band along an arc."""

    letters: Array
    view: View
    plane: int
    arc: Arc
    start: complex  # the band's top left and bottom right, in the arc's coordinates
    end: complex
    cues: Array  # its group's, then CUES
    stacked: bool = False  # it runs down, but its letters are upright

    @property
    def height(self) -> float:
        return (self.end - self.start).imag

    def band(self, beside: float = 0, above: float = 0) -> Array:
        """Rows of (x, y) around the line, with so much room."""
        start, end = self.start - complex(beside, above), self.end + complex(beside, above)
        turn = abs(self.arc.curvature) * (end - start).real
        along = np.linspace(start.real, end.real, 2 + int(turn / 0.15))
        own = np.concatenate([along + 1j * start.imag, along[::-1] + 1j * end.imag])
        return as_rows(self.arc.to_image(own))


def log_odds(weights: Array, cues: Array) -> Array:
    """That something is text, by a bias and then a weight for each of its cues."""
    return weights[0] + (cues * weights[1 : 1 + cues.shape[-1]]).sum(axis=-1)


def find_lines(
    views: Sequence[View], probability: Array, weights: Array, settings: LineSettings
) -> list[Line]:
    """The likeliest lines first. Of those that show the same text, the likeliest is kept."""
    lines = list(candidates(views, probability, weights[0], settings))
    odds = np.array([log_odds(weights[1], line.cues) for line in lines])
    order = [i for i in np.argsort(-odds, kind="stable") if odds[i] > settings.log_odds]
    lines, odds = [lines[i] for i in order], odds[order]
    if settings.extend:
        lines = [
            _extended(line) if own > LIKELY else line for line, own in zip(lines, odds, strict=True)
        ]
    bands = [make_valid(Polygon(line.band() * line.view.scale)) for line in lines]
    tree, kept = STRtree(bands), np.zeros(len(lines), bool)
    for i, band in enumerate(bands):
        kept[i] = not any(
            kept[j]
            and _alike(lines[i], lines[j], odds[j] - odds[i])
            and (band & bands[j]).area > 0.8 * band.area
            for j in tree.query(band)
        )
    return [lines[i] for i in np.flatnonzero(kept)[:MAX_LINES]]


def candidates(
    views: Sequence[View], probability: Array, weights: Array, settings: LineSettings
) -> Iterator[Line]:
    """The lines through each group of letters that its own cues do not rule out."""
    found = [find_groups(view, probability, settings) for view in views]
    odds = [log_odds(weights, groups.cues) for groups in found]
    # Beside plain text, what is doubtful is seldom worth the time.
    best = max(own.max(initial=-np.inf) for own in odds)
    least = settings.log_odds + np.clip(best - PLAIN, 0, settings.caution)
    for view, (letters, sizes, planes, turned, cues), own in zip(views, found, odds, strict=True):
        ends = np.cumsum(sizes)
        for i in np.flatnonzero(own > least):
            group = Line(
                letters[ends[i] - sizes[i] : ends[i]], view, planes[i], Arc(0, 1), 0, 0, cues[i]
            )
            yield from _fit_chain(group) if turned[i] else _fit_row(group, settings.turned)


def _extended(line: Line) -> Line:
    """With the like shapes that carry on from its ends: one odd letter can break a group."""
    shapes = line.view.shapes[line.plane]
    sharpness = (
        shapes[:, STEP]
        / shapes[:, OUTLINE]
        / median(line.letters[:, STEP] / line.letters[:, OUTLINE])
    )
    sides = shapes[:, [X1, Y1]] - shapes[:, [X0, Y0]]
    size = sides.max(axis=1) / line.height
    like = np.flatnonzero((sharpness > 0.6) & (size > 0.45) & (size < 1.5))
    at = line.arc.from_image(centres(shapes[like]))
    in_band = abs(at.imag - (line.start + line.end).imag / 2) < 0.27 * line.height
    like, along = like[in_band], at.real[in_band]
    half = np.hypot(*(sides[like] * as_rows(np.array([line.arc.direction]))).T) / 2
    added: list[int] = []
    for way, end in ((-1, -line.start.real), (1, line.end.real)):
        for i in np.argsort(way * along, kind="stable"):
            if end < way * along[i] < end + half[i] + REACH * line.height:
                added.append(like[i])
                end = way * along[i] + half[i]
    if not added:
        return line
    letters = np.concatenate([line.letters, shapes[added]])
    letters = letters[np.argsort(line.arc.from_image(centres(letters)).real, kind="stable")]
    return _follow(line._replace(letters=letters))._replace(cues=line.cues)


def _alike(line: Line, likelier: Line, lead: float) -> bool:
    # Letters or the gaps between them; sideways or stacked: if both look like text, OCR decides.
    if ({line.plane, likelier.plane} == {0, 1} and lead < 1) or line.stacked != likelier.stacked:
        return False
    low, high = sorted(each.height * each.view.scale for each in (line, likelier))
    return low > 0.75 * high


def _fit_row(group: Line, turned: bool) -> Iterator[Line]:
    """A straight line from the letters' boxes; and a closer fit, if it is steep or bent."""
    letters = group.letters
    x = (letters[:, X0] + letters[:, X1]) / 2
    height = median((letters[:, Y1] - letters[:, Y0]).tolist())
    # Theil and Sen's median slope, which ascenders and descenders do not tilt.
    some = slice(None, None, 1 + len(x) // 40)
    runs, ys = x[some, None] - x[some], letters[some, [Y0, Y1]]
    right, left = np.nonzero(runs > height)
    rises = (ys[right] - ys[left]) / runs[right, left, None]
    slope = median(rises.ravel().tolist()) if len(right) > 1 else 0.0
    arc = Arc(0, np.exp(1j * np.arctan(slope)))
    tops, bottoms = (letters[:, [Y0, Y1]].T - slope * x) * arc.direction.real
    sides = (letters[:, [X0, X1]].T + 1j * centres(letters).imag) / arc.direction
    line = _banded(group, arc, sides.real[0] + 1j * tops, sides.real[1] + 1j * bottoms)
    steep = turned and len(letters) > 2 and abs(slope) > 0.25
    if not steep:
        yield line
    if steep or (turned and _bows(sides.real.mean(axis=0), (tops + bottoms) / 2, height)):
        closer = _follow(group._replace(letters=letters[np.argsort(x, kind="stable")]))
        if steep or abs(closer.arc.curvature) > arc.curvature:
            yield closer


def _bows(along: Array, across: Array, height: float) -> bool:
    """Whether a parabola through these points bends visibly, and explains much of their scatter."""
    if len(along) < 4:
        return False
    bow = (2 * (along - along.mean()) / (np.ptp(along) + 1)) ** 2
    bow -= bow.mean()
    depth = bow @ across / (bow @ bow + 1e-9)
    return abs(depth) > 0.15 * height and abs(depth) * bow.std() > 0.5 * across.std()


def _fit_chain(group: Line) -> Iterator[Line]:
    """A chain is taken to run to the right. An upright one may be sideways or stacked."""
    chord = np.diff(centres(group.letters[[0, -1]]))[0]
    upright = abs(chord.imag) > 3 * abs(chord.real)
    letters = group.letters[:: 1 if (chord.imag if upright else chord.real) > 0 else -1]
    aspect = median((letters[:, X1] - letters[:, X0]) / (letters[:, Y1] - letters[:, Y0]))
    line = _follow(group._replace(letters=letters))
    if not upright or aspect > 0.8:
        yield line
    if upright and aspect < 1.15:
        # Their widths differ, so it is their centres that keep to the line.
        off = line.arc.from_image(centres(letters)).imag.std() / line.height
        yield line._replace(stacked=True, cues=np.concatenate([group.cues, [0, off, off]]))


def _follow(group: Line) -> Line:
    """The line or circle that the letters' tops or bottoms keep to best."""
    hulls = [hull(letter, group.view.residuals[group.plane]) for letter in group.letters]
    points, starts = np.concatenate(hulls), np.cumsum([0, *map(len, hulls[:-1])])

    def boxes(arc: Arc) -> tuple[Array, Array]:
        own = as_rows(arc.from_image(points))
        first, last = np.minimum.reduceat(own, starts), np.maximum.reduceat(own, starts)
        return first @ (1, 1j) - (0.5 + 0.5j), last @ (1, 1j) + (0.5 + 0.5j)

    may_bend = len(hulls) > 3
    rough = fit_arc(centres(group.letters), may_bend)
    first, last = boxes(rough)
    fits = []
    for edge, bent in product((last, first), sorted({False, may_bend})):
        along = rough.to_image((first + last).real / 2 + 1j * edge.imag)
        arc = fit_arc(along, bent)
        error = abs(arc.from_image(along).imag).mean() / (last - first).imag.mean()
        fits.append((error + bent * 0.12 / len(hulls), arc))
    arc = min(fits, key=lambda fit: fit[0])[1]
    return _banded(group, arc, *boxes(arc))


def _banded(group: Line, arc: Arc, first: Array, last: Array) -> Line:
    """The line, from each letter's top left and bottom right in the arc's coordinates."""
    height, top, baseline = (median(z.imag.tolist()) for z in (last - first, first, last))
    start = complex(first.real.min(), max(first.imag.min(), top - 0.6 * height))
    end = complex(last.real.max(), min(last.imag.max(), baseline + 0.5 * height))
    # A long straight row is no less a line for being slanted.
    slope = min(abs(np.tan(np.angle(arc.direction))), 0.5) * min(1, 6 / len(first))
    cues = [
        slope,
        abs(last.imag - baseline).mean() / (end - start).imag,
        abs(first.imag - top).mean() / (end - start).imag,
    ]
    return group._replace(arc=arc, start=start, end=end, cues=np.concatenate([group.cues, cues]))
