"""Tesseract alone, on the photograph at working size, which it takes for a page (--psm 3)."""

import os
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pytesseract

from signsym.base import Array
from signsym.io.images import Source
from signsym.text.readers import tesseract
from signsym.text.tesseract import AUTOMATIC, words_in, write_pages
from signsym.text.views import load_photograph
from signsym.text.words import Word


class Engine(tesseract.Engine):
    mode = AUTOMATIC

    def load(self, source: Source) -> Array:
        return load_photograph(source, self.params.features.side)

    def prepare(self, image: Array) -> Any:
        return image

    def recognise(self, prepared: Sequence[Any]) -> list[list[Word]]:
        """All pages go into one call, as starting Tesseract costs more than one of them."""
        os.environ["OMP_THREAD_LIMIT"] = "1"
        with tempfile.TemporaryDirectory() as folder:
            listing = Path(folder, "pages.txt")
            listing.write_text("".join(f"{file}\n" for file in write_pages(prepared, folder)))
            options = self.params.ocr.language, f"--psm {self.mode}"
            table = pytesseract.image_to_data(str(listing), *options)
        return words_in(table.split("\n"), 1, len(prepared))
