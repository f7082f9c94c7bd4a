"""The ingested photographs, as the stages that classify them take them."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from signsym.io.packs import Pack, read_json
from signsym.learning.folds import Fold


class PhotoSet:
    def __init__(self, folder: Path) -> None:
        self.folder, rows = folder, read_json(folder / "photos.json")
        self.has_images = (folder / "images.zip").exists()
        self.classes = sorted({label for row in rows for label in row["labels"]})
        self.truth = np.array([[name in row["labels"] for name in self.classes] for row in rows])
        self.groups = np.array([row["group"] for row in rows])
        roles = np.array([row["roles"] for row in rows]).T
        self.folds = [
            Fold(np.flatnonzero(fold == "train"), np.flatnonzero(fold == "test")) for fold in roles
        ]

    def __len__(self) -> int:
        return len(self.groups)

    def files(self, indices: Iterable[int] | None = None) -> Iterator[bytes]:
        pack = Pack(self.folder / "images.zip")
        return (pack[i] for i in (range(len(self)) if indices is None else indices))
