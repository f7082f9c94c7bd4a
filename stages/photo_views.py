"""The stored pyramids of a fold, as kernels."""

from pathlib import Path

from signsym.artifacts import Pack
from signsym.folds import Fold
from signsym.photos.fusion import View
from signsym.photos.pyramid import stack


def pyramid_view(folder: Path, number: int, fold: Fold) -> View:
    pack = Pack(folder / "pyramids.zip")
    return View.visual(*(stack(pack[f"{number}/{i}"] for i in part) for part in fold))
