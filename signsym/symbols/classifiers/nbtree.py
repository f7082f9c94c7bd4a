"""A decision tree with naive Bayes in its leaves, after Weka's NBTree (Table II).

It splits by Gini and picks its depth on held-out rows, where Kohavi's tests each split that way.
"""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.naive_bayes import CategoricalNB
from sklearn.tree import DecisionTreeClassifier

from signsym.base import Array
from signsym.config.params import Params
from signsym.symbols.classifiers import Features, naive_bayes


def build(params: Params, features: Features) -> Any:
    return NbTree(naive_bayes.build(params, features))


class NbTree(ClassifierMixin, BaseEstimator):
    def __init__(self, leaf: Any, depth: int | None = None) -> None:
        self.leaf = leaf
        self.depth = depth

    def fit(self, X: Array, y: Array) -> Self:
        leaf = clone(self.leaf)
        if isinstance(leaf, CategoricalNB) and leaf.min_categories is None:
            leaf.set_params(min_categories=X.max(axis=0) + 1)
        depth = self.depth
        if depth is None:
            held = np.arange(len(y)) % 3 == 0
            depth = max(
                (1, 2, 3),
                key=lambda d: NbTree(leaf, d).fit(X[~held], y[~held]).score(X[held], y[held]),
            )
        self.tree_ = DecisionTreeClassifier(
            max_depth=depth, min_samples_leaf=15, random_state=0
        ).fit(X, y)
        places = self.tree_.apply(X)
        self.leaves_ = {
            p: clone(leaf).fit(X[places == p], y[places == p])
            for p in np.unique(places)
            if len(set(y[places == p])) > 1
        }
        return self

    def predict(self, X: Array) -> Array:
        labels, places = self.tree_.predict(X), self.tree_.apply(X)
        for place in self.leaves_.keys() & set(places):
            labels[places == place] = self.leaves_[place].predict(X[places == place])
        return labels
