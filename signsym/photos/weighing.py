"""From several kinds of evidence for each class to calibrated probabilities.

This is McFadden's conditional logit: each kind has one weight, which all classes share.
"""

from collections.abc import Mapping

import numpy as np
from scipy.special import log_softmax

from signsym.base import Array
from signsym.photos.names import WEIGHTS

Evidence = Mapping[str, Array]  # each of shape (photographs, classes)
PRIOR = {"margin": (4, 0.05), **WEIGHTS}  # each weight before training, and how firmly it is held


def log_chances(evidence: Evidence, weights: Mapping[str, float] | None = None) -> Array:
    """Without `weights`, by those that need no training."""
    given = {kind: PRIOR[kind][0] for kind in evidence} if weights is None else weights
    return log_softmax(sum(given.get(kind, 0) * part for kind, part in evidence.items()), axis=1)


def fit_weights(evidence: Evidence, truth: Array) -> dict[str, float]:
    """From evidence that did not learn from its photographs. `truth` is bool, of the same shape."""
    from scipy.optimize import minimize

    labelled = truth.any(axis=1)
    evidence, truth = {kind: part[labelled] for kind, part in evidence.items()}, truth[labelled]
    # As Platt does, so that a few easy photographs do not make it certain.
    doubt, classes = 1 / (len(truth) + 2), truth.shape[1]
    targets = (1 - doubt) * truth / truth.sum(axis=1, keepdims=True) + doubt / classes
    hints = {kind: part for kind, part in evidence.items() if kind != "margin"}
    if hints and not _beat_chance(log_chances(hints), truth):
        evidence = {kind: part for kind, part in evidence.items() if kind not in hints}
    if not evidence:
        return {}
    prior, firmness = np.array([PRIOR[kind] for kind in evidence]).T
    parts = np.dstack(list(evidence.values())).astype(float) * prior

    def cost(shares: Array) -> tuple[float, Array]:
        chances, pull = log_softmax(parts @ shares, axis=1), firmness * prior**2 * (shares - 1)
        slope = np.tensordot(np.exp(chances) - targets, parts, 2) + pull
        return pull @ (shares - 1) / 2 - (chances * targets).sum(), slope

    bounds = [(0.1 if kind == "margin" else 0, None) for kind in evidence]
    shares = minimize(cost, np.ones(len(prior)), jac=True, bounds=bounds).x
    return dict(zip(evidence, (shares * prior).round(3).tolist(), strict=True))


def _beat_chance(chances: Array, truth: Array) -> bool:
    """Names that rank the true class no higher than the others mean nothing."""
    own = np.where(truth, chances, -np.inf).max(axis=1, keepdims=True)
    beaten = ((chances < own).sum(axis=1) - (chances > own).sum(axis=1)) / (truth.shape[1] - 1)
    return bool(beaten.sum() > np.sqrt((beaten**2).sum()))
