"""The symbol samples, as the stages that recognise them take them."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from signsym.base import Array
from signsym.io.packs import Pack, read_json
from signsym.runtime.parallel import each


class SymbolSet:
    def __init__(self, folder: Path) -> None:
        self.table = pd.DataFrame(read_json(folder / "samples.json"))
        self.classes, self.labels = np.unique(
            self.table["label"].to_numpy(str), return_inverse=True
        )


def map_symbols(
    function: Callable[[Array], Any],
    folder: Path,
    indices: Sequence[int] | Array,
    clean: bool,
    label: str,
) -> Iterator[Any]:
    """A function of each normalised symbol."""
    pack = Pack(folder / "symbols.zip")
    return each(function, (pack[i][int(clean)] for i in indices), label, len(indices), 128)


def load_descriptors(folder: Path, level: str) -> list[Array]:
    with np.load(folder / f"{level}.npz") as saved:
        return np.split(saved["descriptors"], saved["ends"][:-1])
