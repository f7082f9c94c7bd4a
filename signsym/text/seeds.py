"""What Con-Text's reader learns from annotated scenes."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from signsym.base import Array
from signsym.config.text import FeatureSettings
from signsym.io.modelfile import read_model
from signsym.text.cues import extract_features
from signsym.text.forest import Forest

PACKAGED = Path(__file__).with_name("seeds.model")
# Models of format 1 hold no line weights, since these were part of the code that read with them.
FORMAT_1_WEIGHTS = np.array([-10.0, 2.0, 1.3, 3.4, 1.2, -3.0, -6.0, -10.0])


@dataclass(frozen=True)
class SeedModel:
    objectness: Array  # log odds by cue and bin
    forest: Forest
    line_weights: Array  # a bias, then a weight for each of lines.CUES

    def text_probability(self, image: Array, settings: FeatureSettings) -> Array:
        """P(text) on the coarse grid of an image at working size."""
        return self.forest.text_probability(extract_features(image, self.objectness, settings))

    def to_arrays(self) -> dict[str, Array]:
        own = {"objectness": self.objectness, "line_weights": self.line_weights}
        return own | vars(self.forest)

    @classmethod
    def from_arrays(cls, arrays: dict[str, Array]) -> Self:
        forest = Forest(arrays["nodes"], arrays["roots"])
        return cls(arrays["objectness"], forest, arrays.get("line_weights", FORMAT_1_WEIGHTS))

    @classmethod
    def load(cls, path: Path = PACKAGED) -> Self:
        """From a reader's model file; by default the package's compact one, trained on ICDAR03."""
        return cls.from_arrays(read_model(path, "seeds").arrays)
