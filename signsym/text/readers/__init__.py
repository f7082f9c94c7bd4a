"""Readers: a file here for each, with a class `Engine` that follows the protocol `Reader`."""

from collections.abc import Sequence
from typing import Any, Protocol

from signsym.base import Array, InputError
from signsym.config.components import READERS, built_in, is_own, own_function
from signsym.config.params import Params
from signsym.io.images import Source, load_image
from signsym.text.seeds import SeedModel
from signsym.text.words import Word


class Reader(Protocol):
    """Only `recognise` must be written; the other steps have defaults."""

    params: Params
    seeds: SeedModel

    def __init__(self, params: Params, seeds: SeedModel) -> None:
        self.params, self.seeds = params, seeds

    @staticmethod
    def require(params: Params) -> dict[str, str]:
        """The versions of what it runs. What is missing is an InputError with the remedy."""
        return {}

    def load(self, source: Source) -> Array:
        """The image as RGB, at the size to work on."""
        return load_image(source)

    def prepare(self, image: Array) -> Any:
        """The work on one image that comes before recognition."""
        return image

    def recognise(self, prepared: Sequence[Any]) -> list[list[Word]]:
        """The words of each image in reading order, with boxes in its pixels as it was loaded."""


def engine(name: str) -> type[Reader]:
    return _Own if is_own(name) else built_in(READERS, name).Engine


class _Own(Reader):
    """A user's function from an RGB image to its words."""

    @staticmethod
    def require(params: Params) -> dict[str, str]:
        own_function(params.reader.engine)
        return {}

    def recognise(self, prepared: Sequence[Array]) -> list[list[Word]]:
        name = self.params.reader.engine
        found = [list(own_function(name)(image) or ()) for image in prepared]
        if not all(isinstance(w, Word) and len(w.box) == 4 for words in found for w in words):
            raise InputError(f"{name} should return signsym.Word(text, (x0, y0, x1, y1)) objects")
        return found
