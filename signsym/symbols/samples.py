"""The degraded samples of an ideal drawing, and how they are kept."""

import hashlib
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from signsym.base import Array
from signsym.config.symbols import DegradeSettings
from signsym.io.images import resize
from signsym.symbols.degradation import (
    DEGRADATIONS,
    Kanungo,
    degrade,
    draw,
    draw_turned,
    occlude,
    trace,
)
from signsym.symbols.normalisation import denoise, find_ink


class Sample(NamedTuple):
    set: str  # "plain", "turned", or "occluded 10" for a tenth of the ink wiped out
    level: int  # of degradation
    ink: Array


def samples(ink: Array, settings: DegradeSettings, number: int) -> Iterator[Sample]:
    """The samples of one drawing. `number` tells it from the others, for the seed."""
    ideal = trace(ink)
    page = draw(ideal)
    for level, model in DEGRADATIONS.items():
        plain, turned, hidden = np.random.default_rng((settings.seed, number, level)).spawn(3)
        yield from (
            Sample("plain", level, noisy) for noisy in degrade(page, model, plain, settings.images)
        )
        for _ in range(settings.images):
            yield Sample("turned", level, *degrade(draw_turned(ideal, turned), model, turned))
        for percent in settings.occlusions:
            yield Sample(
                f"occluded {percent}",
                level,
                *degrade(occlude(page, percent / 100, hidden), model, hidden),
            )


def training_copies(ink: Array, count: int) -> Iterator[Array]:
    """Copies of a drawing as it may be met: turned, scaled, shaken, dashed, tiny or noisy.

    They depend on the drawing alone, and a larger `count` only adds to them.
    """
    ideal, rng = trace(denoise(ink)), np.random.default_rng(int(digest(ink), 16))
    models = [Kanungo(), Kanungo(), Kanungo(), *DEGRADATIONS.values()]
    for i in range(count):
        page = (
            draw(ideal)
            if i < len(models) // 2
            else draw_turned(ideal, rng, shaken=rng.random() < 0.4)
        )
        if i % len(models) == 1:
            page = page & (cv2.resize(rng.random((48, 48), np.float32), page.shape) > 0.4)
        if i % len(models) == 2:
            x, y, width, height = cv2.boundingRect(page.view(np.uint8))
            crop = np.pad(page[y : y + height, x : x + width], max(width, height) // 16)
            page = find_ink(resize(crop * np.uint8(255), 20 + i // 4))
        yield from degrade(page, models[i % len(models)], rng)


def digest(ink: Array) -> str:
    return hashlib.sha256(pack_ink(ink)).hexdigest()[:16]


def pack_ink(ink: Array) -> bytes:
    """Its shape, then eight pixels a byte."""
    return np.array(ink.shape, "<u4").tobytes() + np.packbits(ink).tobytes()


def unpack_ink(packed: bytes) -> Array:
    height, width = np.frombuffer(packed, "<u4", 2).tolist()
    return (
        np.unpackbits(np.frombuffer(packed, np.uint8, offset=8), count=height * width)
        .reshape(height, width)
        .view(bool)
    )
