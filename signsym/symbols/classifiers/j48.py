"""scikit-learn's nearest match to Weka's J48 (Tables II and IV).

It has CART's binary splits and cost-complexity pruning, not gain ratio and error-based pruning.
"""

from typing import Any

from sklearn.tree import DecisionTreeClassifier

from signsym.config.params import Params
from signsym.symbols.classifiers import Features


def build(params: Params, features: Features) -> Any:
    return DecisionTreeClassifier(
        criterion="entropy", min_samples_leaf=2, ccp_alpha=0.005, random_state=0
    )
