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
RIVALRY = 4.0  # how steeply one class's margin lowers the others' scores, in tuning


class Choice(NamedTuple):
    cost: float
    text_weight: float
    compete: bool


class Svms(NamedTuple):
    """A column of `dual` weights over the training images, and a `bias`, for each class."""

    dual: Array
    bias: Array
    choice: Choice

    def margins(self, kernels: Kernels) -> Array:
        """From kernels between new images (rows) and the training images."""
        return fuse(kernels, self.choice.text_weight) @ self.dual + self.bias


class Trained(NamedTuple):
    svms: Svms
    tested: Array  # the training images that were held out once
    margins: Array  # theirs at that time


def fuse(kernels: Kernels, text_weight: float) -> Array:
    """The paper's fusion: the kernels are added. As float64, which libsvm would copy them to."""
    if len(kernels) == 1:
        return next(iter(kernels.values())).astype(np.float64)
    fused = np.multiply(kernels["text"], text_weight, dtype=np.float64)
    fused += kernels["visual"]
    return fused


def train_svms(kernels: Kernels, truth: Array, groups: Array, settings: SvmSettings) -> Trained:
    """Choose C and the text's weight on inner folds, then fit.

    `truth` is bool (images, classes).
    """
    weights = settings.text_weights if len(kernels) > 1 else (1.0,)
    choices = [Choice(*values, settings.compete) for values in product(settings.costs, weights)]
    few = sample_rows(np.arange(len(truth)), settings.tuning_images, 0)
    folds = assign_folds(truth[few].argmax(axis=1), groups[few], settings.inner_folds)
    if not folds.any() or (len(choices) == 1 and not settings.compete):
        return Trained(_fit(kernels, truth, choices[0]), few[:0], np.zeros((0, truth.shape[1])))
    splits = [(few[folds != fold], few[folds == fold]) for fold in np.unique(folds)]
    margins = [_held_out(kernels, truth, *split, choices) for split in splits]
    precision = np.mean(
        [
            [mean_average_precision(truth[test], _ranking(m, settings.compete)) for m in found]
            for (_, test), found in zip(splits, margins, strict=True)
        ],
        axis=0,
    )
    # Small sets tie often, and then the largest C is the safest.
    best = choices.index(max(zip(precision, choices, strict=True))[1])
    tested = np.concatenate([test for _, test in splits])
    # An image says nothing of SVMs that had none of its class to learn from.
    fair = np.concatenate([(truth[b] & truth[a].any(axis=0)).any(axis=1) for a, b in splits])
    held_out = np.vstack([found[best] for found in margins])
    return Trained(_fit(kernels, truth, choices[best]), tested[fair], held_out[fair])


def _ranking(margins: Array, compete: bool) -> Array:
    return log_softmax(RIVALRY * margins, axis=1) if compete else margins


def mean_average_precision(truth: Array, scores: Array) -> float:
    """In percent, over the classes that occur. Both arguments have shape (images, classes)."""
    present = truth.any(axis=0)
    return 100 * float(average_precision_score(truth[:, present], scores[:, present]))


def _held_out(
    kernels: Kernels, truth: Array, train: Array, test: Array, choices: list[Choice]
) -> list[Array]:
    known, new = (
        {name: kernel[np.ix_(rows, train)] for name, kernel in kernels.items()}
        for rows in (train, test)
    )
    return [_fit(known, truth[train], choice).margins(new) for choice in choices]


def _fit(kernels: Kernels, truth: Array, choice: Choice) -> Svms:
    kernel = fuse(kernels, choice.text_weight)
    dual, bias = np.zeros(truth.shape), np.where(truth.any(axis=0), 1.0, -1.0)

    def fit_class(c: np.intp) -> None:
        with config_context(assume_finite=True, skip_parameter_validation=True):
            svm = SVC(C=choice.cost, kernel="precomputed").fit(kernel, truth[:, c])
        dual[svm.support_, c], bias[c] = svm.dual_coef_[0], svm.intercept_[0]

    in_threads(fit_class, np.flatnonzero(truth.any(axis=0) & ~truth.all(axis=0)), len(truth) > 1000)
    return Svms(dual, bias, choice)
