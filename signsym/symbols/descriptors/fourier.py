"""The generic Fourier descriptor (Zhang and Lu, 2002): 12 angular by 5 radial frequencies."""

import numpy as np

from signsym.base import Array
from signsym.config.params import Params
from signsym.symbols.descriptors import Described
from signsym.symbols.signatures import polar, relative


def describe(symbol: Array, params: Params) -> Described:
    rings = polar(symbol, (len(symbol) - 1) / 2, len(symbol) // 2, 128)
    return Described(relative(np.abs(np.fft.fft2(rings))[:12, :5].ravel()))
