"""scikit-learn's nearest match to Weka's BFTree (Table II).

It grows best first by Gini, but to four leaves a class and not to a cross-validated size.
"""

from typing import Any, Self

from sklearn.tree import DecisionTreeClassifier

from signsym.base import Array
from signsym.config.params import Params
from signsym.symbols.classifiers import Features


def build(params: Params, features: Features) -> Any:
    return BestFirstTree(random_state=0)


class BestFirstTree(DecisionTreeClassifier):
    def fit(self, X: Array, y: Array) -> Self:
        self.max_leaf_nodes = 4 * len(set(y))
        return super().fit(X, y)
