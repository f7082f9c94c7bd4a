"""Open a model of either kind."""

from collections.abc import Iterable
from pathlib import Path

import signsym
from signsym.io.modelfile import read_model
from signsym.learning.estimator import ImageClassifier

KINDS = {"photos": "PhotoClassifier", "symbols": "SymbolClassifier"}  # only one is imported


def load_model(path: str | Path, allow: Iterable[str] = ()) -> ImageClassifier:
    """Open a classifier from `signsym train`, from `save`, or from a study.

    Parameters
    ----------
    path : the model file. It holds no code.
    allow : the `module:function` components that it may call. One that names others is refused.

    Examples
    --------
    >>> load_model("legend.model").predict(["scan.png"])  # doctest: +SKIP
    array(['door'], dtype='<U4')
    """
    stored = read_model(Path(path), *KINDS)
    return getattr(signsym, KINDS[stored.kind]).restore(stored, Path(path), allow)
