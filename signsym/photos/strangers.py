"""Tell a photograph of none of the classes: it is less familiar than nearly all training ones."""

import numpy as np
from scipy.special import stdtrit

from signsym.base import Array

REFUSED = 0.02  # the share of the classes' own photographs that may be taken for strangers
FEWEST = 4


def fit_bar(signs: Array) -> Array:
    """A weight for each sign of familiarity, and last the least weighted sum.

    `signs` has a row for each training photograph, as it looked to a model that lacked it.
    """
    count = len(signs)
    if count < FEWEST:
        return np.zeros(signs.shape[1] + 1)
    weights = 1 / np.maximum(signs.std(axis=0), 0.02 * abs(signs).mean(axis=0) + 1e-6)
    sums = signs @ weights
    # Student's prediction limit, which is lenient for a small set; or a quantile, for a long tail.
    limit = sums.mean() + stdtrit(count - 1, REFUSED) * max(sums.std(ddof=1), 1) * np.sqrt(
        1 + 1 / count
    )
    return np.append(weights, min(limit, np.quantile(sums, REFUSED)))


def is_stranger(signs: Array, bar: Array) -> Array:
    return signs @ bar[:-1] < bar[-1]
