"""The last step: SVMs on the kernels, weighed with what the classes' names say."""

from typing import Any, NamedTuple

import numpy as np
from scipy.special import log_softmax, logsumexp

from signsym.base import Array
from signsym.config.photos import SvmSettings
from signsym.photos.strangers import fit_bar
from signsym.photos.svm import Kernels, Svms, fuse, train_svms
from signsym.photos.weighing import PRIOR, Evidence, fit_weights, log_chances

# Which kernels and hints each of Fig. 5's methods hears.
METHODS = {
    "visual": ("visual", "look"),
    "text": ("text", "spelling", "meaning"),
    "fused": ("visual", "look", "text", "spelling", "meaning"),
}


class Compared(NamedTuple):
    """Some photographs, against the training ones and against the classes' names."""

    kernels: Kernels
    hints: Evidence
    lead: Array | None = None  # of the nearest class's name over things in general
    vouched: Array | None = None  # whether the text is clearly about a class

    def only(self, method: str) -> "Compared":
        kernels, hints = (
            {k: v for k, v in part.items() if k in METHODS[method]}
            for part in (self.kernels, self.hints)
        )
        return Compared(kernels, hints, self.lead if "look" in hints else None)


class Fusion(NamedTuple):
    svms: Svms
    weights: dict[str, float]
    shown: Any  # the classes that have photographs
    bar: Array  # of familiarity, under which a photograph is a stranger

    def scores(self, compared: Compared) -> Array:
        """Each class's log-probability; or the SVMs' margins, if they do not compete."""
        margins = self.svms.margins(compared.kernels)
        if not self.svms.choice.compete:
            return margins
        learnt = log_chances({"margin": margins, **compared.hints}, self.weights)
        if self.shown.all() or not compared.hints:
            return learnt
        # The names alone say whether it is of a class without photographs.
        named = log_chances(compared.hints)
        share = logsumexp(named[:, self.shown], axis=1, keepdims=True)
        named[:, self.shown] = share + log_softmax(learnt[:, self.shown], axis=1)
        return named

    def familiarity(self, compared: Compared) -> Array:
        likeness = fuse(compared.kernels, self.svms.choice.text_weight)
        return _signs(likeness, self.svms.margins(compared.kernels), compared.lead)


def fit_fusion(among: Compared, truth: Array, groups: Array, settings: SvmSettings) -> Fusion:
    """`among` compares the training photographs with themselves."""
    (svms, tested, margins), shown = (
        train_svms(among.kernels, truth, groups, settings),
        truth.any(axis=0),
    )
    weights = {"margin": float(PRIOR["margin"][0])}
    rows = tested if len(tested) else np.arange(len(truth))
    evidence = {kind: hint[rows] for kind, hint in among.hints.items()}
    evidence |= {"margin": margins} if len(tested) else {}
    if evidence and shown.sum() > 1:
        weights |= fit_weights({k: v[:, shown] for k, v in evidence.items()}, truth[rows][:, shown])
    step = 1 + len(tested) // 1000  # that many tell how familiar a class's own photograph is
    tested, margins = tested[::step], margins[::step]
    kernels = {name: kernel[tested] for name, kernel in among.kernels.items()}
    others = groups[tested, None] != groups
    likeness = fuse(kernels, svms.choice.text_weight) * others
    signs = _signs(likeness, margins, None if among.lead is None else among.lead[tested])
    return Fusion(svms, weights, shown, fit_bar(signs))


def _signs(likeness: Array, margins: Array, lead: Array | None) -> Array:
    """The nearest training photograph, the surest SVM, and the nearest name."""
    signs = [likeness.max(axis=1), margins.max(axis=1)]
    return np.column_stack(signs if lead is None else [*signs, lead])
