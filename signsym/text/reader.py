"""From photographs to words: all of Con-Text's section 3, then OCR."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from signsym.base import Array
from signsym.config.text import FeatureSettings, ReadSettings
from signsym.io.images import Source, at_working_size, load_image, working_side
from signsym.io.modelfile import read_model, write_model
from signsym.text.background import remove_background
from signsym.text.cues import extract_features
from signsym.text.forest import Forest
from signsym.text.ocr import read_pages
from signsym.text.pages import Page, make_pages
from signsym.text.ppocr import read_scales
from signsym.text.words import Word

PACKAGED = Path(__file__).with_name("seeds.model")


@dataclass(frozen=True)
class SeedModel:
    """What is learnt from annotated scenes: the objectness likelihoods and the forest."""

    objectness: Array
    forest: Forest

    def text_probability(self, image: Array, settings: FeatureSettings) -> Array:
        """P(text) on the coarse grid of an image at working size."""
        return self.forest.text_probability(extract_features(image, self.objectness, settings))

    def to_arrays(self) -> dict[str, Array]:
        return {"objectness": self.objectness, **vars(self.forest)}

    @classmethod
    def from_arrays(cls, arrays: dict[str, Array]) -> "SeedModel":
        return cls(arrays["objectness"], Forest(arrays["nodes"], arrays["roots"]))

    def save(self, path: Path) -> None:
        write_model(path, "seeds", {}, self.to_arrays())

    @classmethod
    def load(cls, path: Path = PACKAGED) -> "SeedModel":
        """A saved model; by default the package's compact one, trained on ICDAR03."""
        return cls.from_arrays(read_model(path, "seeds").arrays)


def isolate_text(
    image: Array, probability: Array, settings: ReadSettings
) -> tuple[list[Page], Array]:
    """Remove the background of an image at working size: the pages for OCR, and their mask."""
    return make_pages(
        remove_background(image, probability, settings.background), probability, settings.lines
    )


def without_background(image: Array, model: SeedModel, settings: ReadSettings) -> Array:
    """An image at working size, mid grey wherever OCR is given nothing."""
    image = at_working_size(image, settings.features.side)
    _, mask = isolate_text(image, model.text_probability(image, settings.features), settings)
    return greyed_out(image, mask)


def greyed_out(image: Array, mask: Array) -> Array:
    return np.where(mask[..., None], image, np.uint8(128))


def read_images(
    images: Sequence[Array], model: SeedModel, settings: ReadSettings
) -> list[list[Word]]:
    """The words of each image, with boxes in its own pixels."""
    if settings.reader.engine == "ppocr":
        return [read_scales(image, settings.reader.sides) for image in images]
    side = settings.features.side
    working = (at_working_size(image, side) for image in images)
    pages = [
        isolate_text(image, model.text_probability(image, settings.features), settings)[0]
        for image in working
    ]
    return [
        [word.scaled(max(image.shape[:2]) / working_side(image.shape[:2], side)) for word in words]
        for image, words in zip(
            images, read_pages(pages, settings.lines.group, settings.ocr), strict=True
        )
    ]


def in_original(words: list[Word], image: Array, side: int) -> list[Word]:
    """Words of a shrunk image, with boxes in whole pixels of an original `side` pixels long."""
    boxes = np.reshape([word.box for word in words], (-1, 4)).clip(0, image.shape[1::-1] * 2)
    boxes = np.rint(boxes * side / max(image.shape[:2])).astype(int)
    return [
        Word(word.text, tuple(box), round(word.confidence, 3))
        for word, box in zip(words, boxes.tolist(), strict=True)
    ]


def batch_size(images: int, workers: int) -> int:
    """Large batches spread Tesseract's start over many images, but each worker should get some."""
    return min(32, max(8, images // workers + 1))


def transcribe(sources: Sequence[Source], model: SeedModel, settings: ReadSettings) -> list[str]:
    """The text of each image file."""
    images = [load_image(source, settings.side) for source in sources]
    return [" ".join(word.text for word in words) for words in read_images(images, model, settings)]
