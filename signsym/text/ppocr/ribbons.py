"""The shape of a line of text, straight or curved, and the level strip that it unrolls to."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import ArrayLike

from signsym.base import Array


class Ribbon(NamedTuple):
    """Points at even steps along the middle of a line, and from each the way to its lower edge.

    >>> ribbon = Ribbon(np.array([[0, 5], [40, 5]]), np.array([[0, 5], [0, 5]]))
    >>> ribbon.part(0.5, 1).outline.tolist()
    [[20.0, 0.0], [40.0, 0.0], [40.0, 10.0], [20.0, 10.0]]
    """

    middle: Array  # rows of (x, y)
    down: Array

    @property
    def length(self) -> float:
        return float(np.hypot(*(self.middle[1:] - self.middle[:-1]).T).sum())

    @property
    def height(self) -> float:
        return 2 * float(np.hypot(*self.down.T).sum()) / len(self.down)

    @property
    def heading(self) -> Array:
        """The unit vector along which it is read, half way."""
        half = len(self.middle) // 2
        step = self.middle[half] - self.middle[half - 1]
        return step / np.hypot(*step)

    @property
    def outline(self) -> Array:
        """Clockwise from the first letter's top left."""
        return np.vstack([self.middle - self.down, (self.middle + self.down)[::-1]])

    def at(self, shares: ArrayLike) -> "Ribbon":
        """Its points at shares of its length. Beyond 0 and 1 it runs straight on."""
        place = np.asarray(shares) * (len(self.middle) - 1)
        i = place.astype(int).clip(0, len(self.middle) - 2)
        return Ribbon(*(p[i] + (place - i)[:, None] * (p[i + 1] - p[i]) for p in self))

    def part(self, start: float, end: float) -> "Ribbon":
        points = 2 + int(min(end - start, 1) * (len(self.middle) - 2))
        return self.at(np.linspace(start, end, points))

    def padded(self, along: float, across: float) -> "Ribbon":
        """With a margin at each end and at each side, in units of its height."""
        share = along * self.height / self.length
        return Ribbon(self.middle, (1 + 2 * across) * self.down).part(-share, 1 + share)

    def scaled(self, factor: float) -> "Ribbon":
        return Ribbon(factor * self.middle, factor * self.down)

    def turned(self) -> "Ribbon":
        """The same place, read from its other end."""
        return Ribbon(self.middle[::-1], -self.down[::-1])

    def across(self) -> "Ribbon":
        """The same place, read from one side to the other, to the right."""
        (centre,), (down,) = self.at([0.5])
        along = (self.middle[-1] - self.middle[0]) / 2
        ribbon = Ribbon(np.array([centre + down, centre - down]), np.array([along, along]))
        return ribbon if ribbon.heading[0] >= 0 else ribbon.turned()

    def sheared(self) -> "Ribbon":
        """With upright letters, as a level line has when it is seen from the side."""
        down = [0, self.height / 2 / self.heading[0]]
        return Ribbon(self.middle, np.tile(down, (len(self.middle), 1)))

    def unroll(self, image: Array, width: int, height: int) -> Array:
        """The image under it, as a level strip."""
        fine = min(max(round(self.height / height), 1), 4)  # or thin strokes would be skipped
        middle, down = self.at((np.arange(fine * width) + 0.5) / (fine * width))
        across = (np.arange(fine * height, dtype=np.float32) + 0.5) / (fine * height) * 2 - 1
        grid = across[:, None, None] * down.astype(np.float32) + (middle - 0.5).astype(np.float32)
        strip = cv2.remap(image, grid, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        return cv2.resize(strip, (width, height), interpolation=cv2.INTER_AREA)
