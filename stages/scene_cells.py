"""The scenes' features and labels, as the stages that train forests take them."""

from collections.abc import Sequence
from pathlib import Path

from signsym.base import Array
from signsym.io.packs import Pack


def load_cells(folder: Path, indices: Sequence[int]) -> tuple[list[Array], list[Array]]:
    pack = Pack(folder / "cells.zip")
    grids = [pack[i] for i in indices]
    return [grid[..., :-1] for grid in grids], [grid[..., -1].astype(bool) for grid in grids]
