"""GREC2003's protocol: ideal drawings on a page, degraded by Kanungo's model.

T. Kanungo, R. Haralick, I. Phillips, "Global and local document degradation models", ICDAR 1993.
The contest's own parameters are not published; these nine are matched by eye to later contests.
"""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np
from skimage.morphology import skeletonize

from signsym.base import Array, InputError

PAGE, FILL, STROKE = 512, 0.7, 5


class Kanungo(NamedTuple):
    """At distance d from an edge, ink flips with probability a0 exp(-a d²) + eta; paper, with b."""

    a0: float = 0
    a: float = 0
    b0: float = 0
    b: float = 0
    eta: float = 0
    closing: int = 0


DEGRADATIONS = {
    1: Kanungo(a0=1, a=1, b0=1, b=1),
    2: Kanungo(a0=1, a=0.2, b0=1, b=0.2, closing=3),
    3: Kanungo(a0=1, a=0.1),
    4: Kanungo(a0=1, a=0.025),
    5: Kanungo(b0=1, b=0.04, closing=3),
    6: Kanungo(b0=1, b=0.008, closing=3),
    7: Kanungo(eta=0.05),
    8: Kanungo(eta=0.3),
    9: Kanungo(a0=1, a=0.2, b0=1, b=0.05, eta=0.1),
}


class Ideal(NamedTuple):
    """A drawing as the centre lines of its strokes, and its filled areas, on the page."""

    lines: Array
    fills: Array
    page: Array  # with its own pen


def trace(ink: Array) -> Ideal:
    """Centre a drawing on the page at its standard size, and take it apart."""
    if not ink.any():
        raise InputError("the drawing is blank")
    x, y, width, height = cv2.boundingRect(ink.view(np.uint8))
    scale = FILL * PAGE / max(width, height)
    size = max(1, round(width * scale)), max(1, round(height * scale))
    method = cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR
    grey = cv2.resize(
        ink[y : y + height, x : x + width].astype(np.float32), size, interpolation=method
    )
    page = np.zeros((PAGE, PAGE), np.uint8)
    left, top = (PAGE - size[0]) // 2, (PAGE - size[1]) // 2
    page[top : top + size[1], left : left + size[0]] = grey > 0.45 * min(scale, 1)
    lines = skeletonize(page)
    half_stroke = np.median(cv2.distanceTransform(page, cv2.DIST_L2, 5)[lines])
    # What is much thicker than the pen was filled on purpose.
    fills = cv2.morphologyEx(
        page, cv2.MORPH_OPEN, disc(2 * int(min(2.5 * half_stroke + 2, 24)) + 1)
    )
    return Ideal(np.argwhere(lines)[:, ::-1].astype(np.float32), fills, page)


def draw(ideal: Ideal, degrees: float = 0, scale: float = 1, shake: Array | None = None) -> Array:
    """The page, turned and scaled about its centre, with strokes STROKE pixels wide."""
    move = cv2.getRotationMatrix2D(((PAGE - 1) / 2,) * 2, degrees, scale)
    points = ideal.lines @ move[:, :2].T + move[:, 2] + (0 if shake is None else shake)
    x, y = np.rint(points).astype(int).clip(0, PAGE - 1).T
    page = np.zeros((PAGE, PAGE), np.uint8)
    page[y, x] = 1
    page = cv2.dilate(page, disc(STROKE))
    if ideal.fills.any():
        page |= cv2.warpAffine(ideal.fills, move, (PAGE, PAGE), flags=cv2.INTER_NEAREST)
    return page.view(bool)


def draw_turned(ideal: Ideal, rng: np.random.Generator, shaken: bool = False) -> Array:
    """At any angle and 0.4 to 1 times the size; if `shaken`, with lines bent as by a hand."""
    degrees, scale = rng.uniform(0, 360), rng.uniform(0.4, 1)
    waves = (
        np.sin(ideal.lines @ rng.normal(0, 0.03, (2, 6)) + rng.uniform(0, 7, 6)) if shaken else None
    )
    return draw(
        ideal, degrees, scale, None if waves is None else waves @ rng.normal(0, 3 * scale, (6, 2))
    )


def flip_chances(ink: Array, model: Kanungo) -> Array:
    """Each pixel's probability of flipping; d is Euclidean, and 1 beside the edge."""
    chance = np.full(ink.shape, model.eta, np.float32)
    x, y, width, height = cv2.boundingRect(ink.view(np.uint8))
    for side, weight, decay in ((ink, model.a0, model.a), (~ink, model.b0, model.b)):
        if weight:
            reach = int(np.sqrt(20 / decay)) + 1  # farther off, the chance is below 1e-8
            near = np.s_[
                max(0, y - reach) : y + height + reach, max(0, x - reach) : x + width + reach
            ]
            d = cv2.distanceTransform(side[near].view(np.uint8), cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
            chance[near] += side[near] * weight * np.exp(-decay * np.minimum(d, reach) ** 2)
    return chance


def degrade(
    ink: Array, model: Kanungo, rng: np.random.Generator, copies: int = 1
) -> Iterator[Array]:
    chances = flip_chances(ink, model)
    for _ in range(copies):
        noisy = (ink ^ (rng.random(ink.shape, np.float32) < chances)).view(np.uint8)
        yield (
            cv2.morphologyEx(noisy, cv2.MORPH_CLOSE, disc(model.closing))
            if model.closing
            else noisy
        ).view(bool)


def occlude(ink: Array, share: float, rng: np.random.Generator) -> Array:
    """Wipe out a share of the ink, from a random side."""
    pixels = np.argwhere(ink)
    along = pixels @ rng.normal(size=2)
    rest = ink.copy()
    rest[tuple(pixels[along > np.quantile(along, 1 - share)].T)] = False
    return rest


def disc(width: int) -> Array:
    offsets = np.arange(width) - width // 2
    return (np.hypot(offsets, offsets[:, None]) <= width / 2).astype(np.uint8)
