"""What Con-Text's reader learns from annotated scenes."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np

from signsym.base import Array, InputError
from signsym.config.params import Params
from signsym.config.text import FeatureSettings
from signsym.io.modelfile import read_model
from signsym.text.cues import extract_features
from signsym.text.forest import Forest
from signsym.text.pages import CUES

PACKAGED = Path(__file__).with_name("seeds.model")
# Models of format 1 hold no line weights, since these were part of the code that read with them.
# They know only level lines at the working size.
FORMAT_1_WEIGHTS = {"letters": 2, "height": 1.3, "textness": 3.4, "sharpness": 1.2}
FORMAT_1_WEIGHTS |= {"unevenness": -3, "slope": -6, "ragged bottom": -10}
FORMAT_1_SETTINGS = {
    "lines": {
        "caution": 0,
        "turned": False,
        "extend": False,
        "tidy": False,
        "digits": False,
        "largest": 0,
    },
    "ocr": {"upside_down": False, "context": False},
}


@dataclass(frozen=True)
class SeedModel:
    objectness: Array  # log odds by cue and bin
    forest: Forest
    line_weights: Array | None  # from training.fit_line_weights; models of format 1 have none

    def __post_init__(self) -> None:
        weights = self.weights
        if weights.shape != (3, 1 + len(CUES)) or not np.isfinite(weights).all():
            raise InputError("the line weights are damaged: train the model again")

    @property
    def weights(self) -> Array:
        """For a group, a line and a page: a bias, then a weight for each of pages.CUES."""
        if self.line_weights is not None:
            return self.line_weights
        colour = {"colour": 1.0}
        own = (-10, {"colour": 0.0}), (-10, colour), (-4.5, colour | {"mid tones": -10})
        return np.array(
            [[bias, *((FORMAT_1_WEIGHTS | more).get(cue, 0) for cue in CUES)] for bias, more in own]
        )

    def adapt(self, params: Params) -> Params:
        """The parameters, without the kinds of reading that this model knows nothing of."""
        return params.but(**FORMAT_1_SETTINGS) if self.line_weights is None else params

    def text_probability(self, image: Array, settings: FeatureSettings) -> Array:
        """P(text) on the coarse grid of an image at working size."""
        return self.forest.text_probability(extract_features(image, self.objectness, settings))

    def to_arrays(self) -> dict[str, Array]:
        own = {"objectness": self.objectness, "line_weights": self.line_weights}
        return {name: array for name, array in own.items() if array is not None} | vars(self.forest)

    @classmethod
    def from_arrays(cls, arrays: dict[str, Array]) -> Self:
        forest = Forest(arrays["nodes"], arrays["roots"])
        return cls(arrays["objectness"], forest, arrays.get("line_weights"))

    @classmethod
    def load(cls, path: Path | None = None) -> Self:
        """From a reader's model file; by default the package's compact one."""
        return cls.from_arrays(read_model(path, "seeds").arrays if path else _packaged())


@cache
def _packaged() -> dict[str, Array]:
    return read_model(PACKAGED, "seeds").arrays
