"""Varied copies of a training drawing, which show a model how its symbol may be met."""

from collections.abc import Iterator
from string import ascii_letters, digits

import cv2
import numpy as np
from numpy.random import Generator

from signsym.base import Array
from signsym.io.images import resize
from signsym.symbols.degradation import DEGRADATIONS, PAGE, degrade, disc, occlude, trace
from signsym.symbols.normalisation import denoise, find_ink
from signsym.symbols.samples import digest

SIDE = PAGE // 2
GRID = np.dstack(np.meshgrid(*[np.arange(SIDE, dtype=np.float32)] * 2))
WAYS = np.array([[1, 0], [0, 1], [-1, 0], [0, -1]])


def training_copies(ink: Array, count: int) -> Iterator[Array]:
    """Copies in other pens, bent, partly hidden; and noisy, or small and among clutter.

    They keep the drawing's direction. They depend on the drawing alone, and a larger `count`
    only adds to them.
    """
    ideal, rng = trace(denoise(ink)), np.random.default_rng(int(digest(ink), 16))
    own, fills = (resize(part * np.uint8(255), SIDE) for part in (ideal.page, ideal.fills))
    lines = np.zeros((SIDE, SIDE), np.uint8)
    lines[tuple((ideal.lines[:, ::-1] // 2).astype(int).T)] = 255
    # The bolder a symbol is, the smaller it can be printed and still be read.
    smallest = np.clip(400 * len(ideal.lines) / max(cv2.countNonZero(ideal.page), 1), 8, 36)
    for i in rng.integers(4) + np.arange(count):
        noisy = i % 4 == 0
        if noisy or rng.random() < 0.15:
            page = cv2.dilate(lines, disc(3 if noisy else int(rng.integers(3, 9)))) | fills
        else:
            page = cv2.dilate(own, disc(rng.choice([1, 2, 3, 5])))
        if not noisy and page.any() and rng.random() < 0.4:
            add_clutter(page, rng)
        copy = _bent(page, rng) > 100
        if copy.any() and rng.random() < 0.3:
            copy = occlude(copy, rng.uniform(0.05, 0.35), rng)
        yield _noisy(copy, rng) if noisy else printed(copy, smallest, rng)


def add_clutter(page: Array, rng: Generator) -> None:
    """Draw on a page what a crop catches around a symbol: letters, and the ends of wires."""
    x, y, width, height = cv2.boundingRect(page)
    pen = int(rng.integers(3, 9))
    for _ in range(rng.integers(1, 3)):
        if rng.random() < 0.5:
            at = rng.uniform((x - 30, y), (x + width, y + height + 30)).astype(int).tolist()
            cv2.putText(page, any_word(1, rng), at, 0, rng.uniform(1, 2.2), 255, pen // 2 + 1)
        else:
            pixels, way = cv2.findNonZero(page).reshape(-1, 2), rng.choice(WAYS)
            start = rng.choice(pixels[pixels @ way == (pixels @ way).max()])
            cv2.line(page, start.tolist(), (start + way * rng.integers(10, 50)).tolist(), 255, pen)


def any_word(length: int, rng: Generator) -> str:
    return "".join(rng.choice(list(ascii_letters + digits), length))


def printed(ink: Array, smallest: float, rng: Generator) -> Array:
    """Mostly as a crop of few pixels gives it: from `smallest` to 2.5 times that."""
    if rng.random() < 0.3 or not ink.any():
        return ink
    x, y, width, height = cv2.boundingRect(ink.view(np.uint8))
    crop = np.pad(ink[y : y + height, x : x + width], max(width, height) // 8)
    return find_ink(resize(~crop * np.uint8(255), int(smallest * rng.uniform(1, 2.5))))


def _bent(page: Array, rng: Generator) -> Array:
    """Tilted, stretched, and wavy as by a hand."""
    tilt = cv2.getRotationMatrix2D((0, 0), rng.normal(0, 10), 1)[:, :2]
    move = tilt @ (np.diag(np.exp(rng.normal(0, 0.1, 2))) + rng.normal(0, 0.03, (2, 2)))
    places = cv2.transform(GRID, np.column_stack([move, (1 - move.sum(axis=1)) * SIDE / 2]))
    waves = rng.normal(0, rng.uniform(0, 4), (6, 6, 2)).astype(np.float32)
    places += cv2.resize(waves, (SIDE, SIDE), interpolation=cv2.INTER_CUBIC)
    return cv2.remap(page, places[..., 0], places[..., 1], cv2.INTER_LINEAR)


def _noisy(ink: Array, rng: Generator) -> Array:
    """Broken into dashes, or degraded as in the contests."""
    if rng.random() < 0.15:
        return ink & (cv2.resize(rng.random((32, 32), np.float32), ink.shape) > 0.4)
    page = resize(ink * np.uint8(255), int(rng.integers(320, PAGE))) > 127
    return next(degrade(page, DEGRADATIONS[rng.choice(list(DEGRADATIONS))], rng))
