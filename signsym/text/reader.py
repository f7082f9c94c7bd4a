"""Con-Text's section 3, composed of its steps: from photographs to words."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from signsym.base import Array
from signsym.io.images import Source, at_working_size, longer_side
from signsym.io.modelfile import Stored, read_model
from signsym.learning.method import Method
from signsym.runtime.parallel import in_batches, workers
from signsym.text import readers, training
from signsym.text.readers import tesseract
from signsym.text.seeds import SeedModel
from signsym.text.words import Word


class Prepared(NamedTuple):
    """A photograph that is ready for recognition."""

    content: Any
    shape: tuple[int, ...]  # as it was loaded
    side: int  # the original's longer one


class TextReader(Method):
    """Read the text in photographs. Until it is fitted, it uses the package's own seeds.

    S. Karaoglu, J. van Gemert, T. Gevers, "Con-Text: Text Detection Using Background Connectivity
    for Fine-Grained Object Classification", ACM Multimedia 2013. The steps of `fit` are in
    training.py, and those of `read` are `prepare` and `recognise`.

    Parameters
    ----------
    profile : a profile's name, such as "best", or its YAML file; or several.
    settings : changes to params.yaml's sections, such as {"ocr": {"language": "deu"}}.

    Examples
    --------
    >>> from signsym.datasets.demo_photos import paint_scene
    >>> file, _, truth = paint_scene((0, 0, 0))
    >>> (words,) = TextReader().read([file])
    >>> truth[0].text in [word.text for word in words]
    True
    """

    kind = "seeds"
    sections = ("features", "background", "lines", "ocr", "reader")
    seeds_: SeedModel | None = None

    def fit(self, images: Sequence[Source], words: Sequence[Sequence[Word]]) -> Self:
        """Learn the seeds from scenes, and each one's words with boxes in its own pixels."""
        params, scenes = self.params, training.Scenes(images, words)
        objectness = training.learn_objectness(scenes, params.features)
        cells = list(training.label_cells(scenes, objectness, params.features))
        forest, held_out = training.train_forests(cells, params.forest)
        weights = training.fit_line_weights(scenes, held_out, params)
        return self.with_seeds(SeedModel(objectness, forest, weights))

    def with_seeds(self, seeds: SeedModel) -> Self:
        self.seeds_ = seeds
        return self

    @property
    def seeds(self) -> SeedModel:
        self.seeds_ = self.seeds_ or SeedModel.load()
        return self.seeds_

    def require(self) -> dict[str, str]:
        params = self.params
        return readers.engine(params.reader.engine).require(params)

    def read(self, images: Sequence[Source]) -> Iterator[list[Word]]:
        """Each image's words in reading order, with boxes in pixels of the upright original."""
        self.require()
        resolved = self.variant().with_seeds(self.seeds)
        return in_batches(resolved.read_batch, images, "reading", size=batch_size(len(images)))

    def read_batch(self, images: Sequence[Source]) -> list[list[Word]]:
        return self.recognise([self.prepare(image) for image in images])

    def prepare(self, source: Source) -> Prepared:
        """Load a photograph and, for Con-Text's reader, remove its background."""
        engine = self._engine()
        image = engine.load(source)
        return Prepared(engine.prepare(image), image.shape[:2], longer_side(source))

    def recognise(self, batch: Sequence[Prepared]) -> list[list[Word]]:
        readings = self._engine().recognise([prepared.content for prepared in batch])
        return [
            list(map(partial(_in_original, prepared), words))
            for prepared, words in zip(batch, readings, strict=True)
        ]

    def remove_background(self, source: Source) -> Array:
        """A photograph at working size, mid grey wherever Con-Text's reader gives OCR nothing."""
        engine = tesseract.Engine(self.params, self.seeds)
        image = engine.load(source)
        mask, working = (
            engine.isolate(image)[1],
            at_working_size(image, engine.params.features.side),
        )
        return np.where(mask[..., None], working, np.uint8(128))

    @classmethod
    def load(cls, path: str | Path, allow: Sequence[str] = ()) -> Self:
        """A reader that was saved. It may call the `module:function` names in `allow`."""
        return cls.restore(read_model(Path(path), cls.kind), Path(path), allow)

    def _engine(self) -> readers.Reader:
        params = self.params
        return readers.engine(params.reader.engine)(params, self.seeds)

    def _arrays(self) -> dict[str, Array]:
        return self.seeds.to_arrays()

    def _restore(self, stored: Stored) -> None:
        self.with_seeds(SeedModel.from_arrays(stored.arrays))


def batch_size(images: int) -> int:
    """Large batches spread Tesseract's start over many images, but each worker should get some."""
    return min(64, max(8, images // workers() + 1))


def _in_original(prepared: Prepared, word: Word) -> Word:
    inside = word.outline.clip(0, prepared.shape[::-1])
    polygon = np.rint(inside * prepared.side / max(prepared.shape)).astype(int)
    return Word.within(str(word.text), polygon, round(float(word.confidence), 3))
