"""Fit a ribbon to a patch of pixels: a straight one, unless a wave or an arc is much slimmer."""

import numpy as np

from signsym.base import Array
from signsym.text.ppocr.ribbons import Ribbon

POINTS = 16  # along a curve
SLIMMER = 0.85
ELONGATED = 2  # the least ratio of variances at which a patch has a direction


def fit_ribbon(pixels: Array) -> Ribbon:
    """The ribbon that covers rows of (x, y). It heads to the right.

    >>> ribbon = fit_ribbon(np.argwhere(np.ones((40, 10))))
    >>> round(ribbon.length), round(ribbon.height)
    (40, 10)
    """
    points = pixels @ [1, 1j]
    centre = points.mean()
    moment, spread = ((points - centre) ** 2).mean(), points.var()
    directed = spread + abs(moment) > ELONGATED * (spread - abs(moment))
    heading = np.exp(0.5j * np.angle(moment)) if directed else 1
    level = (points - centre) / heading
    middle = np.array([level.real.min() - 0.5, level.real.max() + 0.5], complex)
    thickness = _thickness(level.imag)
    if len(points) > 200:
        curve, slim = min(_wave(level), _arc(level), key=lambda fitted: fitted[1])
        if slim < SLIMMER * thickness and np.ptp(level.real) > 4 * slim:
            middle, thickness = _evenly(curve), slim
    middle = middle * heading + centre
    down = 1j * np.gradient(middle)
    down *= thickness / 2 / abs(down)
    ribbon = Ribbon(*(np.column_stack([z.real, z.imag]) for z in (middle, down)))
    return ribbon if ribbon.heading[0] >= 0 else ribbon.turned()


def _wave(points: Array) -> tuple[Array, float]:
    x, y = points.real, points.imag
    steps = np.linspace(x.min(), x.max(), POINTS)
    fitted, curve = _polynomial(x, y, steps)
    slope = np.interp(x, steps, np.gradient(curve, steps))
    return steps + 1j * curve, _thickness((y - fitted) / np.hypot(1, slope))


def _arc(points: Array) -> tuple[Array, float]:
    """A wave around the centre of the nearest circle, which may go all the way round."""
    terms = np.column_stack([2 * points.real, 2 * points.imag, np.ones(len(points))])
    centre = np.linalg.lstsq(terms, abs(points) ** 2)[0] @ [1, 1j, 0]
    radius, angle = abs(points - centre), np.angle(points - centre)
    ordered = np.sort(angle)
    start = ordered[np.diff(ordered, prepend=ordered[-1] - 2 * np.pi).argmax()]
    turn = (angle - start) % (2 * np.pi)
    steps = np.linspace(0, turn.max(), POINTS)
    fitted, curve = _polynomial(turn, radius, steps)
    return centre + curve * np.exp(1j * (start + steps)), _thickness(radius - fitted)


def _polynomial(x: Array, y: Array, steps: Array) -> tuple[Array, Array]:
    """The nearest cubic, at x and at the steps."""
    at_x, at_steps = (np.vander(values / np.ptp(x), 4) for values in (x, steps))
    weights = np.linalg.lstsq(at_x, y)[0]
    return at_x @ weights, at_steps @ weights


def _thickness(offsets: Array) -> float:
    """That of a solid band of pixels with this spread."""
    return float(np.sqrt(12 * offsets.var() + 1))


def _evenly(curve: Array) -> Array:
    run = np.append(0, abs(np.diff(curve)).cumsum())
    return np.interp(np.linspace(0, run[-1], POINTS), run, curve)
