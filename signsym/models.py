"""Open a model of either kind."""

from pathlib import Path

import numpy as np

import signsym
from signsym.io.modelfile import damaged, read_model
from signsym.learning.estimator import ImageClassifier

KINDS = {"photos": "PhotoClassifier", "symbols": "SymbolClassifier"}  # only one is imported


def load_model(path: str | Path) -> ImageClassifier:
    """A classifier from `signsym train` or from `save`. No code from the file is run."""
    kind, header, arrays = read_model(Path(path), *KINDS)
    try:
        model = getattr(signsym, KINDS[kind])(settings=header["params"])
        model.classes_ = np.array(header["classes"])
        model._restore(arrays)
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise damaged(Path(path)) from error
    return model
