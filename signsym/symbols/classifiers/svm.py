"""A support vector machine with a Gaussian kernel."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, Normalizer
from sklearn.svm import SVC

from signsym.base import Array
from signsym.config.params import Params
from signsym.symbols.classifiers import Features


def build(params: Params, features: Features) -> Any:
    root = FunctionTransformer(np.sqrt if features == "counts" else None)
    return make_pipeline(root, Normalizer(), GramSvm())


class GramSvm(ClassifierMixin, BaseEstimator):
    """An RBF SVM on unit rows, with its kernel from one matrix product, which libsvm is slow at."""

    def fit(self, X: Array, y: Array) -> Self:
        self.rows_ = X
        self.svm_ = SVC(C=10, kernel="precomputed").fit(self._kernel(X), y)
        return self

    def predict(self, X: Array) -> Array:
        return self.svm_.predict(self._kernel(X))

    def _kernel(self, X: Array) -> Array:
        return np.exp(2 * (X @ self.rows_.T - 1))
