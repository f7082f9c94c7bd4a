"""The energy of the Radon transform at each angle (Tabbone et al., 2006), as its spectrum."""

import numpy as np

from signsym.base import Array
from signsym.config.params import Params
from signsym.symbols.descriptors import Described
from signsym.symbols.signatures import polar, relative


def describe(symbol: Array, params: Params) -> Described:
    spectrum = np.abs(np.fft.fftshift(np.fft.fft2(symbol.astype(np.float32), (256, 256))))
    # By the projection-slice theorem, that is the energy along a line through the 2-D spectrum.
    energy = (polar(spectrum, 128, 48, 180)[:90] ** 2).sum(axis=1)
    return Described(relative(np.abs(np.fft.rfft(energy)))[:24])
