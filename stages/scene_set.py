"""The ingested scenes, as the text stages take them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import cv2

from signsym.io.images import at_working_size, load_image, to_grey, working_side
from signsym.io.packs import Pack, read_json
from signsym.runtime.parallel import in_batches
from signsym.text.words import Case, Word

# A scene's file, its words at working size, its mask's file, and its probabilities.
Job = tuple[bytes, list[Word], bytes | None, Any]


class SceneSet:
    def __init__(self, folder: Path, side: int) -> None:
        self.rows, self.side = read_json(folder / "scenes.json"), side
        self.files = Pack(folder / "images.zip")
        self.masks = Pack(folder / "masks.zip")
        self.train, self.test = (
            [i for i, row in enumerate(self.rows) if row["split"] == split]
            for split in ("train", "test")
        )

    def words(self, i: int) -> list[Word]:
        shape = self.rows[i]["shape"]
        return [
            Word(*word).scaled(working_side(shape, self.side) / max(shape))
            for word in self.rows[i]["words"]
        ]

    def digests(self, indices: Sequence[int]) -> list[str]:
        return [self.rows[i]["digest"] for i in indices]

    def map(
        self,
        function: Callable[[list[Case]], list[Any]],
        indices: Sequence[int],
        label: str,
        given: Pack | Mapping[int, Any] | None = None,
    ) -> Iterator[Any]:
        """A function of batches of decoded scenes, whose probabilities are `given`."""
        jobs = (
            (self.files[i], self.words(i), self.masks.get(i), given and given[i]) for i in indices
        )
        return in_batches(
            partial(_decoded, function, self.side),
            jobs,
            label,
            len(indices),
            min(16, len(indices) // 2 + 1),
        )


def _decoded(function: Callable[[list[Case]], list[Any]], side: int, jobs: list[Job]) -> list[Any]:
    scenes = []
    for file, words, mask, given in jobs:
        image = at_working_size(load_image(file, side), side)
        strokes = (
            None
            if mask is None
            else cv2.resize(
                to_grey(load_image(mask)), image.shape[1::-1], interpolation=cv2.INTER_AREA
            )
            > 127
        )
        scenes.append(Case(image, words, given, strokes))
    return function(scenes)
