"""PP-OCR's two networks, run directly: see signsym/text/ppocr. Needs the `ocr` extra."""

from collections.abc import Sequence

from signsym.base import Array
from signsym.config.params import Params
from signsym.io.images import Source, load_image
from signsym.runtime.environment import require_tesseract
from signsym.text.ppocr.languages import foreign
from signsym.text.ppocr.networks import require_networks
from signsym.text.ppocr.reading import read_words
from signsym.text.readers import Reader
from signsym.text.words import Word

MAX_SIDE = 5120


class Engine(Reader):
    @staticmethod
    def require(params: Params) -> dict[str, str]:
        language = params.ocr.language
        return require_networks() | (require_tesseract(language) if foreign(language) else {})

    def load(self, source: Source) -> Array:
        return load_image(source, MAX_SIDE)

    def prepare(self, image: Array) -> list[Word]:
        """All the work is done here, so that a batch does not keep its large images in memory."""
        return read_words(image, self.params.reader.sides, self.params.ocr.language)

    def recognise(self, prepared: Sequence[list[Word]]) -> list[list[Word]]:
        return list(prepared)
