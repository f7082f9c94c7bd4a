"""Made-up drawings of no class, from which a model learns what to refuse."""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.random import Generator

from signsym.base import Array
from signsym.symbols.copies import SIDE, WAYS, add_clutter, any_word, printed


def training_strangers(count: int) -> Iterator[Array]:
    """Words, wires and walls, and figures of random lines, boxes and circles."""
    rng, kinds = np.random.default_rng(0), (_word, _wires, _figure, _figure)
    for i in range(count):
        page = np.zeros((SIDE, SIDE), np.uint8)
        kinds[i % len(kinds)](page, int(rng.integers(2, 9)), rng)
        yield printed(page > 0, 36, rng)


def _word(page: Array, pen: int, rng: Generator) -> None:
    text = any_word(int(rng.integers(2, 9)), rng)
    text, font = text.upper() if rng.random() < 0.5 else text, int(rng.choice([0, 2, 3]))
    cv2.putText(page, text, (20, 140), font, 10 / len(text), 255, pen // 2 + 1)


def _wires(page: Array, pen: int, rng: Generator) -> None:
    half = pen * rng.choice([1, 1, 3, 7]) // 2
    for corner in rng.integers(60, 196, (rng.integers(1, 4), 2)):
        for way in rng.permutation(WAYS)[: rng.integers(1, 4)]:
            low, high = np.sort([corner, (corner + way * SIDE).clip(40, 216)], axis=0)
            cv2.rectangle(page, (low - half).tolist(), (high + half).tolist(), 255, cv2.FILLED)
    if rng.random() < 0.4:
        add_clutter(page, rng)


def _figure(page: Array, pen: int, rng: Generator) -> None:
    for kind in rng.integers(3, size=rng.integers(2, 6)):
        corners = rng.integers(7, size=(rng.integers(2, 5), 2), dtype=np.int32) * 28 + 44
        width = cv2.FILLED if rng.random() < 0.12 else pen
        if kind == 0:
            cv2.polylines(page, [corners], rng.random() < 0.5, 255, pen)
        elif kind == 1:
            cv2.rectangle(page, corners[0].tolist(), corners[1].tolist(), 255, width)
        else:
            cv2.circle(page, (corners[0] // 2 + 64).tolist(), int(rng.integers(10, 80)), 255, width)
