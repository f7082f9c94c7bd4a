"""The concept lattice (section II.C). It takes words, or else intervals, as attributes."""

from typing import Any

from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

from signsym.config.params import Params
from signsym.symbols.classifiers import Features
from signsym.symbols.concept_classifier import ConceptClassifier
from signsym.symbols.discretisation import Discretiser
from signsym.symbols.lattice_classifier import LatticeClassifier


def build(params: Params, features: Features) -> Any:
    settings = params.lattice
    lattice: Any = (
        ConceptClassifier(
            settings.concepts,
            max(3, settings.min_support),
            settings.occurrences,
            trust_pose=settings.trust_pose,
        )
        if settings.rule == "weights"
        else LatticeClassifier(**settings.model_dump(exclude={"concepts", "trust_pose"}))
    )
    if features == "counts":
        return lattice
    if features == "bins":
        return make_pipeline(OneHotEncoder(handle_unknown="ignore", sparse_output=False), lattice)
    return make_pipeline(Discretiser(one_hot=True), lattice)
