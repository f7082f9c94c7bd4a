"""The parameters of classifying photographs. params.yaml explains each."""

from typing import Annotated, Literal

from pydantic import Field

from signsym.base import InputError
from signsym.config.components import FeatureName
from signsym.config.settings import Seed, Settings

MAX_WORDS = 20_000
MAX_PHOTOS = 100_000  # labelled ones: the kernels take 16 bytes for each pair
Positive = Annotated[float, Field(gt=0)]


class LookSettings(Settings):
    feature: FeatureName = "auto"


class SiftSettings(Settings):
    side: Annotated[int, Field(ge=64, le=2048)] = 500
    step: Annotated[int, Field(ge=2, le=64)] = 6
    cell: Annotated[int, Field(ge=2, le=32)] = 6


class VocabularySettings(Settings):
    words: Annotated[int, Field(ge=2, le=MAX_WORDS)] = 4000
    samples: Annotated[int, Field(ge=100)] = 40_000
    seed: Seed = 0


class EmbeddingSettings(Settings):
    model: str = ""
    revision: str = ""
    side: Literal[0] | Annotated[int, Field(ge=56, le=1024)] = 0
    colours: Literal["own", "imagenet"] = "own"


class NameSettings(Settings):
    use: bool = False


class BigramSettings(Settings):
    ngrams: bool = False
    edges: bool = True


class SvmSettings(Settings):
    costs: Annotated[tuple[Positive, ...], Field(min_length=1)] = (0.1, 1.0, 10.0)
    text_weights: Annotated[tuple[Positive, ...], Field(min_length=1)] = (0.1, 0.3)
    compete: bool = True
    inner_folds: Annotated[int, Field(ge=2, le=10)] = 3
    tuning_images: Annotated[int, Field(ge=100)] = 3000


def require_few_enough(photos: int) -> None:
    if photos > MAX_PHOTOS:
        raise InputError(
            f"{photos:,} photographs are past the limit of {MAX_PHOTOS:,} to learn from: "
            "train on a sample, and label the rest with signsym predict"
        )
