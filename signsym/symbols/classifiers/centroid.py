"""The nearest class mean, which is our reading of Table IV's "kmeans"."""

from typing import Any

import numpy as np
from sklearn.neighbors import NearestCentroid
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

from signsym.config.params import Params
from signsym.symbols.classifiers import Features


def build(params: Params, features: Features) -> Any:
    scale = FunctionTransformer(np.sqrt) if features == "counts" else StandardScaler()
    return make_pipeline(scale, NearestCentroid())
