"""Closer views of a photograph that is larger than the working size, for its small print."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from signsym.base import Array
from signsym.config.params import Params
from signsym.config.text import LineSettings
from signsym.io.images import Source, load_image, resize, to_grey, working_side
from signsym.text.background import remove_background
from signsym.text.letters import find_letters

CLOSER = 1.4  # the least enlargement that is worth another view
CELL = 8  # pixels, over which detail is measured
DETAIL = 4.0  # the mean step between neighbouring pixels in print, both across and down
STROKE = 9  # pixels: what is wider than this was read in the view before
NOISE = 10  # grey levels


class View(NamedTuple):
    """What is left of a photograph at one size, once its background is gone."""

    residuals: list[Array]  # a plane each; the first two are grey's bright and dark ones
    shapes: list[Array]  # of each plane, that could be letters
    scale: float  # the photograph's pixels to one of these
    closer: bool  # than the working size

    @classmethod
    def of(
        cls, residuals: list[Array], settings: LineSettings, scale: float = 1, closer: bool = False
    ) -> "View":
        shapes = [find_letters(left, settings.contrast) for left in residuals if settings.group]
        return cls(residuals, shapes, scale, closer)


def load_photograph(source: Source, side: int, largest: int = 0) -> Array:
    """At the working `side`; or up to the `largest`, if it has the pixels for a closer view."""
    image = load_image(source, max(side, largest))
    side = working_side(image.shape[:2], side)
    return image if max(image.shape) > CLOSER * side else resize(image, side)


def find_views(image: Array, working: Array, probability: Array, params: Params) -> list[View]:
    """The view of an `image` at `working` size, and any closer ones."""
    side = max(working.shape[:2])
    residuals = remove_background(working, probability, params.background)
    closer = closer_views(image, side, params.lines) if params.lines.group else ()
    return [View.of(residuals, params.lines, max(image.shape[:2]) / side), *closer]


def closer_views(image: Array, side: int, settings: LineSettings) -> Iterator[View]:
    """The thin strokes at twice the working `side`, four times, and so on up to the image's own."""
    grey, full = to_grey(image), max(image.shape[:2])
    while full > CLOSER * side:
        side = full if full < 2 * CLOSER * side else 2 * side
        plane = resize(grey, side)
        busy = _busy(plane)
        if busy.any():
            square = np.ones((STROKE, STROKE), np.uint8)
            strokes = (
                cv2.morphologyEx(plane, hat, square)
                for hat in (cv2.MORPH_TOPHAT, cv2.MORPH_BLACKHAT)
            )
            yield View.of(
                [cv2.subtract(left, NOISE) * busy for left in strokes], settings, full / side, True
            )


def _busy(plane: Array) -> Array:
    """1 on and around the cells with fine detail in both directions, and 0 elsewhere."""
    grid = max(1, plane.shape[1] // CELL), max(1, plane.shape[0] // CELL)
    steps = (cv2.absdiff(plane, np.roll(plane, 1, axis)) for axis in (0, 1))
    down, across = (cv2.resize(cv2.blur(step, (2 * CELL,) * 2), grid) for step in steps)
    busy = cv2.dilate((np.minimum(down, across) >= DETAIL).astype(np.uint8), np.ones((5, 5)))
    return cv2.resize(busy, plane.shape[::-1], interpolation=cv2.INTER_NEAREST)
