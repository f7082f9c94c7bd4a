"""The ingested scenes, as the text stages take them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import cv2

from signsym.base import Array
from signsym.experiments.context.scoring import Counts, count_matches, rates
from signsym.experiments.outcomes import Outcomes
from signsym.experiments.tables import Cell
from signsym.io.images import load_image, to_grey
from signsym.io.packs import Pack, read_json
from signsym.runtime.parallel import in_batches
from signsym.text.training import Scenes, working_scene
from signsym.text.words import Word


class Case(NamedTuple):
    """A scene at working size."""

    image: Array
    words: list[Word]
    illegible: list[Word]
    probability: Array  # from a forest that did not train on it
    strokes: Array | None  # its text pixels, where they are known
    file: bytes  # for closer views


class SceneSet:
    def __init__(self, folder: Path) -> None:
        self.rows = read_json(folder / "scenes.json")
        self.files, self.masks = Pack(folder / "images.zip"), Pack(folder / "masks.zip")
        self.train, self.test = (
            [i for i, row in enumerate(self.rows) if row["split"] == split]
            for split in ("train", "test")
        )

    def words(self, i: int, kind: str = "words") -> list[Word]:
        return [Word(*word) for word in self.rows[i][kind]]

    def take(self, indices: Sequence[int]) -> Scenes:
        return Scenes(self.files.take(indices), [self.words(i) for i in indices])

    def outcomes(self, indices: Sequence[int], found: Any, wanted: Any = 1) -> Outcomes:
        names, groups = ([self.rows[i][key] for i in indices] for key in ("key", "digest"))
        return Outcomes.of(names, groups, found, wanted)

    def count(self, readings: Iterable[list[Word]]) -> list[Counts]:
        """Of the words read in each test scene, in its own pixels."""
        return [
            count_matches(read, self.words(i), self.words(i, "illegible"))
            for i, read in zip(self.test, readings, strict=True)
        ]

    def row(
        self, table: str, row: str, indices: Sequence[int], counts: Iterable[Counts]
    ) -> list[Cell]:
        return [
            Cell(table, row, column, self.outcomes(indices, *parts))
            for column, parts in rates(list(counts)).items()
        ]

    def map(
        self,
        function: Callable[[list[Case]], list[Any]],
        indices: Sequence[int],
        side: int,
        probabilities: Any,
        label: str,
    ) -> Iterator[Any]:
        """A function of batches of decoded scenes. `probabilities` is indexed as the scenes are."""
        jobs = (
            (
                self.files[i],
                self.words(i),
                self.words(i, "illegible"),
                probabilities[i],
                self.masks.get(i),
            )
            for i in indices
        )
        size = min(16, len(indices) // 2 + 1)
        return in_batches(partial(_decoded, function, side), jobs, label, len(indices), size)


def _decoded(function: Callable[[list[Case]], list[Any]], side: int, jobs: list[Any]) -> list[Any]:
    cases = []
    for file, words, illegible, probability, mask in jobs:
        image, scaled = working_scene(file, words + illegible, side)
        if mask is not None:
            grey = to_grey(load_image(mask))
            mask = cv2.resize(grey, image.shape[1::-1], interpolation=cv2.INTER_AREA) > 127
        cases.append(
            Case(image, scaled[: len(words)], scaled[len(words) :], probability, mask, file)
        )
    return function(cases)
