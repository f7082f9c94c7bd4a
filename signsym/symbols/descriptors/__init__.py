"""Symbol descriptors: a file here for each, with a function `describe`."""

from functools import partial
from typing import NamedTuple, Protocol

import numpy as np

from signsym.base import Array, InputError
from signsym.config.components import DESCRIPTORS, built_in, is_own, own_function
from signsym.config.params import Params


class Described(NamedTuple):
    """One vector for the whole symbol, a signature; or a row for each of several points.

    Rows become a bag of words.
    """

    descriptors: Array
    points: Array | None = None  # rows of (x, y), where they are known


class Descriptor(Protocol):
    def __call__(self, symbol: Array, params: Params) -> Described:
        """Describe a normalised symbol: a square uint8 image, bright on black."""


def descriptor(name: str) -> Descriptor:
    """A user's function takes only the symbol, and returns only the vector or the rows."""
    return partial(_own, name) if is_own(name) else built_in(DESCRIPTORS, name).describe


def _own(name: str, symbol: Array, params: Params) -> Described:
    values = np.asarray(own_function(name)(symbol), np.float32)
    if values.ndim not in (1, 2) or not np.isfinite(values).all():
        raise InputError(f"{name} should return a vector of finite numbers, or rows of them")
    return Described(values)
