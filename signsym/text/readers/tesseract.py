"""Con-Text's reader (section 3): remove the background, and give Tesseract what is left."""

from collections.abc import Sequence

from signsym.base import Array
from signsym.config.params import Params
from signsym.io.images import Source, at_working_size, load_image
from signsym.runtime.environment import require_tesseract
from signsym.text.background import remove_background
from signsym.text.ocr import read_pages
from signsym.text.pages import Page, make_pages
from signsym.text.readers import Reader
from signsym.text.words import Word


class Engine(Reader):
    @staticmethod
    def require(params: Params) -> dict[str, str]:
        return require_tesseract(params.ocr.language)

    def load(self, source: Source) -> Array:
        side = self.params.features.side
        return at_working_size(load_image(source, side), side)

    def prepare(self, image: Array) -> list[Page]:
        return self.isolate(image, self.seeds.text_probability(image, self.params.features))[0]

    def isolate(self, image: Array, probability: Array) -> tuple[list[Page], Array]:
        """The pages for OCR, and the mask of the image's pixels that are on them."""
        residuals = remove_background(image, probability, self.params.background)
        return make_pages(residuals, probability, self.seeds.line_weights, self.params.lines)

    def recognise(self, prepared: Sequence[list[Page]]) -> list[list[Word]]:
        return read_pages(prepared, self.params.lines.group, self.params.ocr)
