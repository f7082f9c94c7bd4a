"""Naive Bayes (Table II)."""

from typing import Any

from sklearn.naive_bayes import CategoricalNB, GaussianNB

from signsym.config.params import Params
from signsym.symbols.classifiers import Features


def build(params: Params, features: Features) -> Any:
    # Most words never occur in most classes, so the variances need a floor.
    return CategoricalNB(alpha=0.1) if features == "bins" else GaussianNB(var_smoothing=1e-2)
