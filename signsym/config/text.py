"""The parameters of reading text. params.yaml explains each."""

from typing import Annotated, Literal

from pydantic import Field

from signsym.config.components import ReaderName
from signsym.config.settings import Count, Seed, Settings, Share

Channel = Literal["grey", "red_green", "yellow_blue"]
Side = Annotated[int, Field(ge=64, le=2000)]


class FeatureSettings(Settings):
    side: Annotated[int, Field(ge=64, le=4096)] = 640
    step: Annotated[int, Field(ge=2, le=64)] = 10
    windows: Annotated[int, Field(ge=1, le=1000)] = 100


class ForestSettings(Settings):
    trees: Annotated[int, Field(ge=1, le=2000)] = 100
    split_features: Annotated[int, Field(ge=1, le=8)] = 3
    min_leaf: Count = 1
    pixels: Annotated[int, Field(ge=100)] = 12_000
    balance: bool = True
    folds: Annotated[int, Field(ge=2, le=10)] = 3
    seed: Seed = 0


class BackgroundSettings(Settings):
    threshold: Share = 0.05
    border: bool = True
    erode: Annotated[int, Field(ge=0, le=64)] = 8
    channels: Annotated[tuple[Channel, ...], Field(min_length=1)] = (
        "grey",
        "red_green",
        "yellow_blue",
    )


class LineSettings(Settings):
    group: bool = True
    contrast: Annotated[float, Field(ge=0, le=255)] = 4
    log_odds: float = -4.5
    caution: Annotated[float, Field(ge=0)] = 1.5
    turned: bool = True
    extend: bool = True
    tidy: bool = True
    digits: bool = True
    largest: Annotated[int, Field(ge=0, le=8192)] = 4096


class OcrSettings(Settings):
    language: Annotated[str, Field(pattern=r"^[\w/+-]+$")] = "eng"
    reread: bool = True
    upside_down: bool = True
    context: bool = True
    confidence: Share = 0.3


class ReaderSettings(Settings):
    engine: ReaderName = "tesseract"
    sides: Annotated[tuple[Side, ...], Field(min_length=1)] = (1120, 320)


class TextStudySettings(Settings):
    readers: tuple[ReaderName, ...] = ("tesseract_page", "tesseract_sparse", "border_seeds")
    thresholds: Annotated[tuple[Share, ...], Field(min_length=1)] = (
        0.0,
        0.02,
        0.05,
        0.1,
        0.2,
        0.35,
        0.5,
    )
    images: Count = 16
    choices: bool = True
