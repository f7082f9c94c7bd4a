"""SURF at a symbol's interest points, for each orientation and scale (section II.A), as int8."""

from itertools import product

import numpy as np

from signsym.base import Array
from signsym.config.params import Params
from signsym.symbols.descriptors import Described
from signsym.symbols.points import DETECTORS, orient
from signsym.symbols.surf import surf


def describe(symbol: Array, params: Params) -> Described:
    settings = params.surf
    points, blocks = DETECTORS[settings.detector](symbol, settings.points), []
    for (number, orientation), scale in product(enumerate(settings.orientations), settings.scales):
        block = surf(symbol, points, scale, orient(symbol, points, orientation, scale))
        if settings.root:  # as RootSIFT does, so that no one strong stroke rules the distance
            block = np.sign(block) * np.sqrt(
                abs(block) / abs(block).sum(axis=1, keepdims=True).clip(1e-9)
            )
        # Further columns keep the orientations' words apart.
        tags = 0.8 * (np.arange(1, len(settings.orientations)) == number)
        blocks.append(np.hstack([block, np.tile(tags, (len(block), 1))]))
    return Described(
        np.rint(np.concatenate(blocks) * 127).astype(np.int8), np.tile(points, (len(blocks), 1))
    )
