"""The degraded samples of an ideal drawing, and how they are kept."""

import hashlib
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from signsym.base import Array
from signsym.config.symbols import DegradeSettings
from signsym.symbols.degradation import (
    DEGRADATIONS,
    degrade,
    draw,
    draw_turned,
    occlude,
    trace,
)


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
