"""The magnitudes of the Zernike moments up to degree 12, over the disc that fits the page."""

from functools import cache
from math import factorial

import numpy as np

from signsym.base import Array
from signsym.config.params import Params
from signsym.symbols.descriptors import Described
from signsym.symbols.signatures import relative


def describe(symbol: Array, params: Params) -> Described:
    real, imaginary = np.split(_basis(len(symbol), 12) @ symbol.ravel().astype(np.float32), 2)
    return Described(relative(np.hypot(real, imaginary)))


@cache
def _basis(size: int, degree: int) -> Array:
    axis = (np.arange(size) - (size - 1) / 2) / (size / 2)
    z = (axis + 1j * axis[:, None]).ravel()
    basis = np.array(
        [
            (n + 1)
            * (abs(z) <= 1)
            * np.exp(-1j * m * np.angle(z))
            * sum(
                (-1) ** k
                * factorial(n - k)
                / (factorial(k) * factorial((n + m) // 2 - k) * factorial((n - m) // 2 - k))
                * abs(z) ** (n - 2 * k)
                for k in range((n - m) // 2 + 1)
            )
            for n in range(degree + 1)
            for m in range(n % 2, n + 1, 2)
        ]
    )
    return np.vstack([basis.real, basis.imag]).astype(np.float32)
