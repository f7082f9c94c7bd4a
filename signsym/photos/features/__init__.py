"""How a photograph looks: a file here for each way, with a class `Look` that follows `Feature`."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from signsym.base import Array, InputError
from signsym.config.components import FEATURES, built_in, is_own, own_function
from signsym.config.params import Params
from signsym.io.images import Source, load_image


class Feature(Protocol):
    """Only `describe` must be written; the other steps have defaults."""

    params: Params
    learns: bool = False  # a vocabulary

    def __init__(self, params: Params) -> None:
        self.params = params

    def require(self) -> dict[str, str]:
        """The versions of what it runs. What is missing is an InputError with the remedy."""
        return {}

    def learn(self, images: Sequence[Source]) -> Array:
        """A vocabulary, from training images."""
        return np.empty(0)

    def describe(self, images: list[Source], vocabularies: Sequence[Array]) -> list[list[Array]]:
        """Each image's row under each vocabulary: a unit vector, or a histogram's filled BINS."""

    def understand(self, texts: Sequence[str]) -> Array | None:
        """Each text as a unit vector among the images', if it has such; zeros for an empty one."""
        return None


def feature(params: Params) -> Feature:
    name = params.feature
    return _Own(params) if is_own(name) else built_in(FEATURES, name).Look(params)


class _Own(Feature):
    """A user's function from an RGB image to a vector."""

    def require(self) -> dict[str, str]:
        own_function(self.params.look.feature)
        return {}

    def describe(self, images: list[Source], vocabularies: Sequence[Array]) -> list[list[Array]]:
        name = self.params.look.feature
        vectors = [np.asarray(own_function(name)(load_image(i)), np.float32) for i in images]
        if not all(vector.ndim == 1 and np.isfinite(vector).all() for vector in vectors):
            raise InputError(f"{name} should return one vector of finite numbers")
        return [[v / (np.linalg.norm(v) or 1)] * len(vocabularies) for v in vectors]
