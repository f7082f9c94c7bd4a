"""One-against-rest SVMs on summed kernels, tuned by cross-validation (Con-Text, section 4.2)."""

from collections.abc import Mapping
from itertools import product
from typing import NamedTuple

import numpy as np
from scipy.special import log_softmax
from sklearn import config_context
from sklearn.metrics import average_precision_score
from sklearn.svm import SVC

from signsym.base import Array
from signsym.config.photos import SvmSettings
from signsym.learning.folds import assign_folds
from signsym.learning.vocabulary import sample_rows
from signsym.runtime.parallel import in_threads

Kernels = Mapping[str, Array]  # "visual", "text" or both
RIVALRY = 4.0  # how steeply one class's margin lowers the others' scores


class Choice(NamedTuple):
    cost: float
    text_weight: float
    compete: bool


class Svms(NamedTuple):
    """A column of `dual` weights over the training images, and a `bias`, for each class."""

    dual: Array
    bias: Array
    choice: Choice

    def scores(self, kernels: Kernels) -> Array:
        """From kernels between new images (rows) and the training images."""
        margins = fuse(kernels, self.choice.text_weight) @ self.dual + self.bias
        return log_softmax(RIVALRY * margins, axis=1) if self.choice.compete else margins


def fuse(kernels: Kernels, text_weight: float) -> Array:
    """The paper's fusion: the kernels are added. As float64, which libsvm would copy them to."""
    if len(kernels) == 1:
        return next(iter(kernels.values())).astype(np.float64)
    fused = np.multiply(kernels["text"], text_weight, dtype=np.float64)
    fused += kernels["visual"]
    return fused


def train_svms(kernels: Kernels, truth: Array, groups: Array, settings: SvmSettings) -> Svms:
    """Choose C and the text's weight on inner folds, then fit.

    `truth` is bool (images, classes).
    """
    weights = settings.text_weights if len(kernels) > 1 else (1.0,)
    choices = [Choice(*values, settings.compete) for values in product(settings.costs, weights)]
    few = sample_rows(np.arange(len(truth)), settings.tuning_images, 0)
    folds = assign_folds(truth[few].argmax(axis=1), groups[few], settings.inner_folds)
    if len(choices) > 1 and folds.any():
        splits = [(few[folds != fold], few[folds == fold]) for fold in np.unique(folds)]
        precision = np.mean(
            [_held_out(kernels, truth, *split, choices) for split in splits], axis=0
        )
        # Small sets tie often, and then the largest C is the safest.
        choices = [max(zip(precision, choices, strict=True))[1]]
    return _fit(kernels, truth, choices[0])


def mean_average_precision(truth: Array, scores: Array) -> float:
    """In percent, over the classes that occur. Both arguments have shape (images, classes)."""
    present = truth.any(axis=0)
    return 100 * float(average_precision_score(truth[:, present], scores[:, present]))


def _held_out(
    kernels: Kernels, truth: Array, train: Array, test: Array, choices: list[Choice]
) -> list[float]:
    known, new = (
        {name: kernel[np.ix_(rows, train)] for name, kernel in kernels.items()}
        for rows in (train, test)
    )
    return [
        mean_average_precision(truth[test], _fit(known, truth[train], choice).scores(new))
        for choice in choices
    ]


def _fit(kernels: Kernels, truth: Array, choice: Choice) -> Svms:
    kernel = fuse(kernels, choice.text_weight)
    dual, bias = np.zeros(truth.shape), np.where(truth.any(axis=0), 1.0, -1.0)

    def fit_class(c: np.intp) -> None:
        with config_context(assume_finite=True, skip_parameter_validation=True):
            svm = SVC(C=choice.cost, kernel="precomputed").fit(kernel, truth[:, c])
        dual[svm.support_, c], bias[c] = svm.dual_coef_[0], svm.intercept_[0]

    in_threads(fit_class, np.flatnonzero(truth.any(axis=0) & ~truth.all(axis=0)), len(truth) > 1000)
    return Svms(dual, bias, choice)
