"""What a user of a model that knows words would try first."""

from collections.abc import Iterator

import numpy as np
from scipy.special import log_softmax
from sklearn.linear_model import LogisticRegression

from signsym.base import Array
from signsym.photos.classifier import PhotoClassifier, Seen
from signsym.photos.features import feature

PROMPT = "this is a photo of {}."
SHARPNESS = 100  # about that of SigLIP's and CLIP's own logits
PROBE_COST = 300  # the best for the probe on development photographs


def prompts_of(model: PhotoClassifier) -> Array | None:
    if model.names_.vectors is None:
        return None
    return feature(model.params).understand([PROMPT.format(name) for name in model.names_.spoken])


def by_names(prompts: Array, new: Seen) -> Array:
    return log_softmax(SHARPNESS * new.looks @ prompts.T, axis=1)


def by_probe(known: Seen, truth: Array, new: Seen) -> Array:
    rows, labels = np.nonzero(truth)
    probe = LogisticRegression(C=PROBE_COST, max_iter=500).fit(known.looks[rows], labels)
    scores = np.full((len(new.texts), truth.shape[1]), -100.0)
    scores[:, probe.classes_] = probe.predict_log_proba(new.looks)
    return scores


def few_of(train: Array, truth: Array, count: int, seed: int) -> Iterator[int]:
    """So many photographs of each class, at random."""
    rng = np.random.default_rng(seed)
    for members in truth[train].T:
        yield from rng.permutation(train[members])[:count]
