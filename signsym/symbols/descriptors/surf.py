"""SURF at a symbol's interest points (section II.A), as int8 of shape (points, windows, 64).

There is a window for each orientation and scale. `surf.direction` adds the two POSED ones.
"""

from itertools import product

import numpy as np

from signsym.base import Array
from signsym.config.params import Params
from signsym.symbols.descriptors import Described
from signsym.symbols.points import DETECTORS, orient
from signsym.symbols.surf import surf, unhanded

POSED = [("radial", 7.0), ("upright", 4.0)]  # they show handedness, and direction


def describe(symbol: Array, params: Params) -> Described:
    settings = params.surf
    points, blocks = DETECTORS[settings.detector](symbol, settings.points), []
    windows = list(product(settings.orientations, settings.scales))
    for number, (orientation, scale) in enumerate(windows + POSED * settings.direction):
        block = surf(symbol, points, scale, orient(symbol, points, orientation, scale))
        if settings.root:  # as RootSIFT does, so that no one strong stroke rules the distance
            block = np.sign(block) * np.sqrt(
                abs(block) / abs(block).sum(axis=1, keepdims=True).clip(1e-9)
            )
        either_hand = settings.mirror and orientation != "upright" and number < len(windows)
        blocks.append(unhanded(block) if either_hand else block)
    return Described(np.rint(np.stack(blocks, axis=1) * 127).astype(np.int8), points)
