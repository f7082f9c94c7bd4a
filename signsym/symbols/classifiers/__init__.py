"""Symbol classifiers: a file here for each, with a function `build`."""

from typing import Any, Literal, Protocol

from signsym.config.components import CLASSIFIERS, built_in, is_own, own_function
from signsym.config.params import Params

# What a classifier is given: counts of words, a signature's numbers, or the numbers of intervals.
Features = Literal["counts", "numbers", "bins"]


class Builder(Protocol):
    def __call__(self, params: Params, features: Features) -> Any:
        """A scikit-learn classifier that is not yet fitted."""


def classifier(name: str, params: Params, features: Features) -> Any:
    """A user's function takes no arguments, so a class such as sklearn.svm:SVC will do."""
    if is_own(name):
        return own_function(name)()
    build: Builder = built_in(CLASSIFIERS, name).build
    return build(params, features)
