"""What the two image classifiers share: how they are fitted, and how they answer."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin

from signsym.base import Array, InputError
from signsym.io.images import Source
from signsym.learning.method import Method


class TrainingSet(NamedTuple):
    """Images after the steps that learn nothing, so that every fold can share them."""

    samples: list[Any]
    labels: Array
    groups: Array  # copies of one image have the same
    real: Array  # False for a copy that was made up

    def take(self, rows: Array) -> "TrainingSet":
        samples = [self.samples[i] for i in rows]
        return TrainingSet(samples, self.labels[rows], self.groups[rows], self.real[rows])


def checked_labels(images: Sequence[Source], y: Any) -> Array:
    labels = np.array(list(y))
    if labels.shape != (len(images),) or len(set(labels.tolist())) < 2:
        raise InputError("fit needs one label for each image, and two classes or more")
    return labels


class ImageClassifier(Method, ClassifierMixin, BaseEstimator):
    """A scikit-learn classifier whose X is a sequence of paths, files' bytes, or uint8 arrays."""

    classes_: Array

    def fit(self, X: Sequence[Source], y: Any) -> Self:
        """Learn from images, and a label for each."""
        return self.fit_samples(self.prepare(X, y))

    def prepare(self, X: Sequence[Source], y: Any) -> TrainingSet:
        """The part of `fit` that cross-validation need not repeat."""
        return self.training_set(list(X), checked_labels(X, y))

    def training_set(self, images: Sequence[Source], labels: Array) -> TrainingSet:
        raise NotImplementedError

    def fit_samples(self, training: TrainingSet) -> Self:
        raise NotImplementedError

    def sample_scores(self, samples: Sequence[Any]) -> Array:
        """Each class's score, for samples like a training set's: shape (samples, classes)."""
        raise NotImplementedError

    def explain(self, X: Sequence[Source], always: bool = False) -> list[dict[str, Any]]:
        """For each image: its "label", each class's "scores", and "why".

        What is none of the classes has the label None, unless `always`.
        """
        raise NotImplementedError

    def predict(self, X: Sequence[Source], always: bool = False) -> Array:
        raise NotImplementedError

    def score(self, X: Sequence[Source], y: Any, sample_weight: Any = None) -> float:
        """The accuracy. No label counts as wrong."""
        return float(np.average(self.predict(X) == np.asarray(y), weights=sample_weight))

    def _header(self) -> dict[str, Any]:
        return {"classes": self.classes_.tolist()}

    def _verdict(self, scores: Array) -> dict[str, Any]:
        names = self.classes_.tolist()
        ranked = np.argsort(-scores, kind="stable")
        return {
            "label": names[ranked[0]],
            "scores": {names[i]: round(float(scores[i]), 4) for i in ranked},
        }
