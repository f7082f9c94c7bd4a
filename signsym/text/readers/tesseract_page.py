"""Tesseract alone, on the photograph at working size, which it takes for a page (--psm 3)."""

from collections.abc import Sequence
from typing import Any

from signsym.base import Array
from signsym.io.images import Source
from signsym.text.readers import tesseract
from signsym.text.tesseract import AUTOMATIC, recognise
from signsym.text.views import load_photograph
from signsym.text.words import Word


class Engine(tesseract.Engine):
    mode = AUTOMATIC

    def load(self, source: Source) -> Array:
        return load_photograph(source, self.params.features.side)

    def prepare(self, image: Array) -> Any:
        return image

    def recognise(self, prepared: Sequence[Any]) -> list[list[Word]]:
        return recognise(prepared, self.mode, self.params.ocr.language)
