"""The parameters of reading text. params.yaml explains each."""

from typing import Annotated, Literal

from pydantic import Field

from signsym.config.settings import Count, Seed, Settings, Share

Channel = Literal["grey", "red_green", "yellow_blue"]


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
    seed: Seed = 0

    def levels(self) -> dict[str, "ForestSettings"]:
        """These settings, and the literal ones: the paper does not balance its classes."""
        return {"default": self, "literal": self.but(balance=False)}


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


class OcrSettings(Settings):
    language: Annotated[str, Field(pattern=r"^[\w/+-]+$")] = "eng"
    reread: bool = True
    confidence: Share = 0.3


class ReaderSettings(Settings):
    engine: Literal["tesseract", "ppocr"] = "tesseract"
    sides: Annotated[tuple[Annotated[int, Field(ge=64, le=2000)], ...], Field(min_length=1)] = (
        1024,
        640,
        320,
    )


class TextStudySettings(Settings):
    folds: Annotated[int, Field(ge=2, le=10)] = 3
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


class ReadSettings(Settings):
    """Everything between a photograph and its words."""

    features: FeatureSettings = FeatureSettings()
    background: BackgroundSettings = BackgroundSettings()
    lines: LineSettings = LineSettings()
    ocr: OcrSettings = OcrSettings()
    reader: ReaderSettings = ReaderSettings()

    @property
    def side(self) -> int:
        """The most pixels along an image that reading has a use for."""
        return max(self.reader.sides) if self.reader.engine == "ppocr" else self.features.side

    def literal(self) -> "ReadSettings":
        """Only what the paper states: seeds by majority, and the grey residuals read whole."""
        return ReadSettings(
            features=self.features,
            background=BackgroundSettings(threshold=0.5, border=False, erode=0, channels=("grey",)),
            lines=LineSettings(group=False),
            ocr=OcrSettings(language=self.ocr.language, reread=False, confidence=0),
        )
