"""The nearest training symbol, by the cosine."""

from typing import Any

import numpy as np
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, Normalizer

from signsym.config.params import Params
from signsym.symbols.classifiers import Features


def build(params: Params, features: Features) -> Any:
    root = FunctionTransformer(np.sqrt if features == "counts" else None)
    return make_pipeline(root, Normalizer(), KNeighborsClassifier(1))
