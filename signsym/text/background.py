"""Grow the background from its seeds and subtract it (Con-Text, section 3)."""

from collections.abc import Iterator

import cv2
import numpy as np

from signsym.base import Array
from signsym.config.text import BackgroundSettings, Channel
from signsym.io.images import to_grey
from signsym.text.reconstruction import reconstruct

OPPONENT = {"red_green": (0.5, -0.5, 0, 128), "yellow_blue": (0.25, 0.25, -0.5, 128)}


def select_seeds(probability: Array, shape: tuple[int, ...], settings: BackgroundSettings) -> Array:
    """A mask of seeds: the centre of each grid cell that is unlikely to be text, and the border."""
    seeds = np.zeros(shape[:2], bool)
    cells = np.argwhere(probability < settings.threshold)
    rows, columns = ((cells + 0.5) * shape[:2] / probability.shape).astype(int).T
    seeds[rows, columns] = True
    if settings.border:
        seeds[[0, -1]] = seeds[:, [0, -1]] = True
    return seeds


def planes(image: Array, channels: tuple[Channel, ...]) -> Iterator[Array]:
    """Each channel and its negative: reconstruction finds only what is brighter than its ground."""
    for name in channels:
        plane = (
            to_grey(image) if name == "grey" else cv2.transform(image, np.array([OPPONENT[name]]))
        )
        yield plane
        yield 255 - plane


def residual(plane: Array, seeds: Array, erode: int) -> Array:
    """What stands above the background that grows from `seeds`.

    A seed starts at the darkest level within `erode` pixels, so that one that falls on a thin
    stroke does not erase the letter.
    """
    level = cv2.erode(plane, np.ones((2 * erode + 1,) * 2, np.uint8))
    return plane - reconstruct(level * seeds, plane)


def remove_background(
    image: Array, probability: Array, settings: BackgroundSettings
) -> list[Array]:
    """The residual of each plane; the first two are the grey image's bright and dark ones."""
    seeds = select_seeds(probability, image.shape, settings)
    return [residual(plane, seeds, settings.erode) for plane in planes(image, settings.channels)]
