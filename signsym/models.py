"""Open a model of either kind."""

from pathlib import Path

import numpy as np

from signsym.estimator import ImageClassifier
from signsym.modelfile import damaged, read_model
from signsym.photos.classifier import PhotoClassifier
from signsym.symbols.recogniser import SymbolClassifier

KINDS = {kind.kind: kind for kind in (PhotoClassifier, SymbolClassifier)}


def load_model(path: str | Path) -> ImageClassifier:
    """A classifier from `signsym train` or from `save`. No code from the file is run."""
    kind, header, arrays = read_model(Path(path), *KINDS)
    try:
        model = KINDS[kind](settings=header["params"])
        model.classes_ = np.array(header["classes"])
        model._restore(arrays)
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise damaged(Path(path)) from error
    return model
