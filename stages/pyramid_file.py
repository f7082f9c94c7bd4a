"""The photographs' pyramids, end to end in one file. A pack's index would grow in memory."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from scipy import sparse

from signsym.base import Array
from signsym.photos.pyramid import BINS, stack


def write_pyramids(folder: Path, images: Iterable[list[Array]], folds: int) -> None:
    """Each image has a pyramid for each fold."""
    with (folder / "pyramids.bin").open("wb") as file:
        written = ((file.tell(), file.write(row.tobytes())) for rows in images for row in rows)
        places = np.fromiter(written, (np.int64, 2))
    np.save(folder / "places.npy", places.reshape(-1, max(folds, 1), 2))


def read_pyramids(folder: Path, fold: int, images: Array) -> sparse.csr_array:
    with (folder / "pyramids.bin").open("rb") as file:

        def read(start: int, size: int) -> Array:
            file.seek(start)
            return np.frombuffer(file.read(size), BINS)

        return stack(read(*place) for place in np.load(folder / "places.npy")[images, fold])
