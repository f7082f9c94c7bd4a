"""Con-Text's reader (section 3): remove the background, and give Tesseract what is left."""

from collections.abc import Sequence

from signsym.base import Array
from signsym.config.params import Params
from signsym.io.images import Source, at_working_size
from signsym.runtime.environment import require_tesseract
from signsym.text.ocr import read_pages
from signsym.text.pages import Page, make_pages
from signsym.text.readers import Reader
from signsym.text.seeds import SeedModel
from signsym.text.tesseract import LINE, running
from signsym.text.views import find_views, load_photograph
from signsym.text.words import Word


class Engine(Reader):
    def __init__(self, params: Params, seeds: SeedModel) -> None:
        super().__init__(seeds.adapt(params), seeds)

    @staticmethod
    def require(params: Params) -> dict[str, str]:
        return require_tesseract(params.ocr.language)

    def load(self, source: Source) -> Array:
        return load_photograph(source, self.params.features.side, self.params.lines.largest)

    def prepare(self, image: Array) -> list[Page]:
        if self.params.lines.group:
            running(LINE, self.params.ocr.language, True)  # it starts up meanwhile
        return self.isolate(image)[0]

    def isolate(self, image: Array, probability: Array | None = None) -> tuple[list[Page], Array]:
        """The pages for OCR, and the mask of the pixels that are on them, at working size.

        `probability` is P(text) on the coarse grid, if it is not to come from the seeds' forest.
        """
        params = self.params
        working = at_working_size(image, params.features.side)
        if probability is None:
            probability = self.seeds.text_probability(working, params.features)
        views = find_views(image, working, probability, params)
        return make_pages(views, probability, self.seeds.weights, params.lines)

    def recognise(self, prepared: Sequence[list[Page]]) -> list[list[Word]]:
        return read_pages(prepared, self.params.lines.group, self.params.ocr)
