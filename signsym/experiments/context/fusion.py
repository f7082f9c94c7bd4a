"""One fold of Fig. 5: scores by visual words, by text, and by both."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from signsym.base import Array
from signsym.config.photos import SvmSettings
from signsym.learning.folds import Fold
from signsym.photos.kernels import text_kernel, visual_kernel
from signsym.photos.svm import Choice, average_precision, train_svms

METHODS = {"visual": {"visual"}, "text": {"text"}, "fused": {"visual", "text"}}


class View(NamedTuple):
    """One kind of feature, as kernels against the training images."""

    known: Array
    new: Array

    @classmethod
    def visual(cls, known: Any, new: Any) -> "View":
        return cls(visual_kernel(known), visual_kernel(known, new))

    @classmethod
    def text(cls, bags: sparse.csr_array, fold: Fold, tfidf: bool) -> "View":
        return cls(
            text_kernel(bags[fold.train], None, tfidf),
            text_kernel(bags[fold.train], bags[fold.test], tfidf),
        )


def classify(
    views: dict[str, View], truth: Array, groups: Array, settings: SvmSettings
) -> Iterator[tuple[str, Array, Choice]]:
    """The test images' scores by each method that `views` allow.

    `truth` is of the training images.
    """
    for method, parts in METHODS.items():
        if parts <= views.keys():
            svms = train_svms({part: views[part].known for part in parts}, truth, groups, settings)
            yield method, svms.scores({part: views[part].new for part in parts}), svms.choice


def mean_precisions(
    views: dict[str, View], truth: Array, groups: Array, fold: Fold, settings: SvmSettings
) -> dict[str, float]:
    """Each method's mAP in a fold. `truth` and `groups` are of all the images."""
    scored = classify(views, truth[fold.train], groups[fold.train], settings)
    return {
        method: float(np.nanmean(average_precision(truth[fold.test], scores)))
        for method, scores, _ in scored
    }
