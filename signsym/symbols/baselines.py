"""The classifiers that the lattice is compared with, built on scikit-learn.

Where they differ from Weka's: BFTree grows best first by Gini, but to a fixed four leaves a
class and not to a cross-validated size. J48 uses entropy with two samples a leaf, but CART's
binary splits and cost-complexity pruning, not gain ratio and error-based pruning. NBTree splits
by Gini and picks its depth by cross-validation, where Kohavi's tests each split that way.
"""

import warnings
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.naive_bayes import CategoricalNB, GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, Normalizer, StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from signsym.base import Array


def naive_bayes(discrete: bool) -> Any:
    # Most words never occur in most classes, so the variances need a floor.
    return CategoricalNB(alpha=0.1) if discrete else GaussianNB(var_smoothing=1e-2)


def bf_tree(classes: int) -> Any:
    return DecisionTreeClassifier(max_leaf_nodes=4 * classes, random_state=0)


def j48() -> Any:
    return DecisionTreeClassifier(
        criterion="entropy", min_samples_leaf=2, ccp_alpha=0.005, random_state=0
    )


def nearest_neighbour() -> Any:
    return make_pipeline(FunctionTransformer(np.sqrt), Normalizer(), KNeighborsClassifier(1))


def svm(counts: bool = True) -> Any:
    return make_pipeline(FunctionTransformer(np.sqrt if counts else None), Normalizer(), GramSvm())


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


class Centroids(ClassifierMixin, BaseEstimator):
    """Table IV's "kmeans": the nearest class mean, of rooted counts or standardised signatures."""

    def __init__(self, counts: bool = True) -> None:
        self.counts = counts

    def fit(self, X: Array, y: Array) -> Self:
        self.scale_ = FunctionTransformer(np.sqrt) if self.counts else StandardScaler()
        rows, classes = self.scale_.fit_transform(X), np.unique(y)
        self.nearest_ = KNeighborsClassifier(1)
        with warnings.catch_warnings(
            action="ignore", category=UserWarning
        ):  # one row a class is meant
            self.nearest_.fit([rows[y == c].mean(axis=0) for c in classes], classes)
        return self

    def predict(self, X: Array) -> Array:
        return self.nearest_.predict(self.scale_.transform(X))


class NbTree(ClassifierMixin, BaseEstimator):
    """A decision tree with naive Bayes in its leaves."""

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
