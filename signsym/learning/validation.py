"""Fit a classifier, and find out on the way how well it does on images that it has not seen."""

from copy import copy
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from signsym.base import Array, InputError
from signsym.learning.estimator import ImageClassifier, TrainingSet
from signsym.learning.folds import assign_folds
from signsym.runtime.parallel import each

FOLDS = 3
FEW = 2000  # samples, up to which the fits run side by side; larger ones fill the cores alone


class Validated(NamedTuple):
    model: ImageClassifier  # fitted on everything
    tested: Array  # the samples that are scored
    scores: Array  # theirs, each from a model that lacked its fold


def cross_validate(model: ImageClassifier, training: TrainingSet) -> Validated:
    """Copies of an image stay in one fold, and only real images are scored.

    A class with just one real image can be tested only on that image's made-up copies.
    """
    labels, everything = training.labels, np.arange(len(training.labels))
    groups = np.unique(training.groups, return_inverse=True)[1]
    lone = [label for label in np.unique(labels) if len(set(groups[labels == label])) == 1]
    made_up = np.isin(labels, lone) & ~training.real
    folds = assign_folds(labels, np.where(made_up, len(labels) + everything, groups), FOLDS)
    if len(set(folds)) < 2:
        raise InputError("the images are all copies of one: each class needs images of its own")
    tested = made_up | training.real
    splits = [(everything, everything[:0])] + [
        (everything[folds != fold], everything[(folds == fold) & tested]) for fold in set(folds)
    ]
    fit = partial(_fit_and_score, model, training)
    results = each(fit, splits, "folds", size=1) if len(labels) <= FEW else map(fit, splits)
    (model, _, _), *rest = results
    scores = np.zeros((len(labels), len(model.classes_)))
    for (_, test), (_, classes, found) in zip(splits[1:], rest, strict=True):
        scores[np.ix_(test, np.isin(model.classes_, classes))] = found
    return Validated(model, everything[tested], scores[tested])


def _fit_and_score(
    model: ImageClassifier, training: TrainingSet, split: tuple[Array, Array]
) -> tuple[Any, Array, Array]:
    train, test = split
    fitted = copy(model).fit_samples(training.take(train))
    scores = fitted.sample_scores(training.take(test).samples) if len(test) else np.zeros((0, 1))
    return (fitted if len(train) == len(training.labels) else None), fitted.classes_, scores
