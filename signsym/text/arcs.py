"""The path that a line of text follows. A point is the complex number x + iy."""

from typing import NamedTuple

import numpy as np

from signsym.base import Array

STRAIGHT = 1e-7  # a curvature too slight to see, which spares the formulas a special case


class Arc(NamedTuple):
    """A circle or a straight line, which leaves `origin` in the unit `direction`.

    Its own coordinates are u + iv: u along it, and v across it, down the letters.

    >>> quarter = Arc(0, 1, curvature=1 / 100).to_image(np.array(50 * np.pi))
    >>> complex(quarter.round())
    (100+100j)
    """

    origin: complex
    direction: complex
    curvature: float = STRAIGHT

    def to_image(self, own: Array) -> Array:
        k = self.curvature
        turned = np.exp(1j * k * own.real) * (1 - k * own.imag)
        return self.origin + self.direction * (turned - 1) / (1j * k)

    def from_image(self, points: Array) -> Array:
        k = self.curvature
        turned = 1 + 1j * k * (points - self.origin) / self.direction
        return (np.angle(turned) + 1j * (1 - abs(turned))) / k


def fit_arc(points: Array, bent: bool) -> Arc:
    """The arc through points that are in order. Those far off it, such as descenders, count less.

    With u along the chord, v = a + b u + c (u² + v²) is any circle, and is linear in a, b and c.
    """
    middle, chord = points[len(points) // 2], np.exp(1j * np.angle(points[-1] - points[0]))
    own = (points - middle) / chord
    terms = np.array([np.ones(len(own)), own.real, abs(own) ** 2 * bent]).T
    weights = np.ones(len(own))
    for _ in range(2):
        weighed = terms.T * weights
        a, b, c = fitted = np.linalg.solve(weighed @ terms + 1e-9 * np.eye(3), weighed @ own.imag)
        weights = 1 / (abs(terms @ fitted - own.imag) + 0.5)
    root = np.sqrt(max(1 - 4 * a * c, 1e-6))
    tangent = root + 1j * b
    origin = middle + chord * 2j * a / (1 + root)
    curvature = 2 * c / abs(tangent)
    return Arc(origin, chord * tangent / abs(tangent), curvature if abs(c) > STRAIGHT else STRAIGHT)


def as_rows(points: Array) -> Array:
    """Complex points as rows of (x, y)."""
    return np.column_stack([points.real, points.imag])
