"""The ingested photographs and their looks, as the stages that classify them take them."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from signsym.base import Array
from signsym.experiments.outcomes import Outcomes
from signsym.io.packs import Pack, read_json
from signsym.learning.folds import Fold
from signsym.photos.kernels import stack


class PhotoSet:
    def __init__(self, folder: Path) -> None:
        self.folder, rows = folder, read_json(folder / "photos.json")
        self.has_images = (folder / "images.zip").exists()
        self.keys, self.groups = (np.array([row[key] for row in rows]) for key in ("key", "group"))
        self.classes = np.array(sorted({label for row in rows for label in row["labels"]}))
        self.truth = np.array([[name in row["labels"] for name in self.classes] for row in rows])
        roles = np.array([row["roles"] for row in rows]).T
        self.folds = [
            Fold(np.flatnonzero(fold == "train"), np.flatnonzero(fold == "test")) for fold in roles
        ]

    def files(self, indices: Iterable[int] | None = None) -> Sequence[bytes]:
        everything = range(len(self.keys))
        return Pack(self.folder / "images.zip").take(everything if indices is None else indices)

    def outcomes(self, rows: Array, found: Any, wanted: Any = 1, fold: int = 0) -> Outcomes:
        """A group of duplicates goes by the name of its first photograph."""
        first = np.unique(self.groups, return_index=True)[1]
        return Outcomes.of(
            self.keys[rows], self.keys[first[self.groups[rows]]], found, wanted, fold
        )


def write_looks(folder: Path, images: Iterable[list[Array]]) -> None:
    """Each image's look for each fold, end to end. A pack's index would grow in memory."""

    def write(look: Array) -> int:
        start = file.tell()
        np.save(file, look)
        return start

    with (folder / "looks.bin").open("wb") as file:
        np.save(
            folder / "places.npy", np.fromiter((write(x) for xs in images for x in xs), np.int64)
        )


def read_looks(folder: Path, photos: PhotoSet, fold: int, images: Array) -> Any:
    def read(start: int) -> Array:
        file.seek(start)
        return np.load(file)

    places = np.load(folder / "places.npy").reshape(-1, len(photos.folds))
    with (folder / "looks.bin").open("rb") as file:
        return stack(map(read, places[images, fold]))
