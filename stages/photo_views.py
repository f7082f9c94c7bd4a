"""The stored pyramids of a fold, as kernels."""

from pathlib import Path

from signsym.experiments.context.fusion import View
from signsym.learning.folds import Fold
from stages.pyramid_file import read_pyramids


def pyramid_view(folder: Path, number: int, fold: Fold) -> View:
    return View.visual(*(read_pyramids(folder, number, part) for part in fold))
