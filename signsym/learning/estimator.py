"""What the two image classifiers share: their parameters, and their model files."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from signsym.base import Array, InputError
from signsym.config.params import Changes, Params, with_profiles
from signsym.io.images import Source
from signsym.io.modelfile import write_model


class ImageClassifier(ClassifierMixin, BaseEstimator):
    """X is a sequence of images: paths, files' bytes, or uint8 arrays.

    Parameters
    ----------
    profile : a profile's name, such as "best", or several.
    settings : changes to params.yaml's defaults, such as {"dictionary": {"words": 500}}.
    """

    kind: ClassVar[str]
    sections: ClassVar[tuple[str, ...]]  # of params.yaml, which the model file keeps
    classes_: Array

    def __init__(self, profile: str | Sequence[str] = (), settings: Changes | None = None) -> None:
        self.profile = profile
        self.settings = settings

    @property
    def params(self) -> Params:
        return with_profiles(self.profile, self.settings)

    def require(self) -> None:
        """Raise if a program or package that these settings need is missing."""

    def explain(self, X: Sequence[Source]) -> list[dict[str, Any]]:
        """For each image: its "label", each class's "scores", and "why"."""
        raise NotImplementedError

    def save(self, path: str | Path) -> None:
        """Write one file, which `signsym predict` and `load_model` open."""
        check_is_fitted(self)
        header = {
            "params": self.params.model_dump(mode="json", include=set(self.sections)),
            "classes": self.classes_.tolist(),
        }
        write_model(Path(path), self.kind, header, self._arrays())

    def _arrays(self) -> dict[str, Array]:
        raise NotImplementedError

    def _restore(self, arrays: dict[str, Array]) -> None:
        raise NotImplementedError

    def _verdict(self, scores: Array) -> dict[str, Any]:
        names = self.classes_.tolist()
        return {
            "label": names[scores.argmax()],
            "scores": {
                names[i]: round(float(scores[i]), 4) for i in np.argsort(-scores, kind="stable")
            },
        }

    @staticmethod
    def _check_labels(X: Sequence[Source], y: Any) -> Array:
        labels = np.asarray(y)
        if labels.shape != (len(X),) or len(set(labels.tolist())) < 2:
            raise InputError("fit needs one label for each image, and two classes or more")
        return labels
