"""A few concepts of a context that tell its classes apart, and their weights.

The candidates are the smallest concepts that hold a few alike objects of a class. Orthogonal least
squares picks among them: S. Chen, C. Cowan, P. Grant, "Orthogonal least squares learning algorithm
for radial basis function networks", IEEE Transactions on Neural Networks 2(2), 1991.
"""

import numpy as np

from signsym.base import Array

RIDGE = 0.005
CLASS_WEIGHT = 60  # in strangers
SIZES = (1, 1, 2, 4)  # of the groups that give the candidates, as multiples of the support
SAME_DRAWING = 0.3  # the likeness of its own copies counts for so much, so that drawings mix
NEAR = 6  # an object's partners are drawn from so many of its nearest
CANDIDATES = 3  # for each concept that is kept
MOST = 2000  # concepts in all, as the fit takes their cube in time
ROWS = 2048  # at a time


def votes(table: Array, intents: Array, weights: Array) -> Array:
    """For each object and class: about 1 if it is of the class, and 0 if not."""
    return np.vstack([matches(part, intents) @ weights for part in _parts(table)])


def matches(table: Array, intents: Array) -> Array:
    """The squared share of each intent that each object has, times the share of the object."""
    shared = (table.astype(np.float32) @ intents.T.astype(np.float32)).astype(float)
    return shared**2 / np.outer(table.sum(axis=1), intents.sum(axis=1)).clip(1)


def learn_concepts(
    table: Array, labels: Array, groups: Array, per_class: int, support: int
) -> tuple[Array, Array]:
    """The intents of concepts with at least `support` objects, and their weights for each class.

    `labels` count from 0, and -1 is an object of no class. Objects of one group are copies of
    one drawing.
    """
    kinds, kind_of, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    each = max(1, min(per_class, MOST // len(kinds)))
    intents = np.vstack(
        [
            _candidates(table[labels == kind], groups[labels == kind], CANDIDATES * each, support)
            for kind in kinds
        ]
    )
    # Every class counts alike, however many drawings it has.
    say = np.where(labels < 0, 1, np.sqrt(CLASS_WEIGHT / sizes[kind_of]))[:, None]
    targets = say * (labels[:, None] == np.arange(labels.max() + 1))
    gram, moments = np.zeros((len(intents),) * 2), np.zeros((len(intents), targets.shape[1]))
    for part, weight, target in zip(*map(_parts, (table, say, targets)), strict=True):
        found = weight * matches(part, intents)
        gram += found.T @ found
        moments += found.T @ target
    gram[np.diag_indices_from(gram)] += RIDGE * gram.trace() / (say**2).sum() + 1e-9
    kept = _select(gram, moments, each * len(kinds))
    weights = np.linalg.solve(gram[np.ix_(kept, kept)], moments[kept])
    return intents[kept], weights.round(4).astype(np.float32)


def _candidates(table: Array, groups: Array, count: int, support: int) -> Array:
    """What objects of one class share with their near ones: with few of them, or with many."""
    rng = np.random.default_rng(0)
    seeds = np.resize(rng.permutation(len(table)), min(count, CANDIDATES * len(table)))
    rows, sizes = np.arange(len(seeds)), support * np.resize(SIZES, len(seeds))
    intents, likeness, partners = table[seeds], matches(table[seeds], table), seeds
    choice = min(NEAR, len(table) // support + 1)
    for size in range(1, min(sizes.max(), len(table))):
        likeness[rows, partners] = -np.inf
        likeness[groups[partners, None] == groups] *= SAME_DRAWING
        near = np.argsort(-likeness, axis=1, kind="stable")
        partners = near[rows, rng.integers(min(choice, len(table) - size), size=len(rows))]
        intents[sizes > size] &= table[partners[sizes > size]]
    return np.array(list({row.tobytes(): row for row in intents}.values()))


def _select(gram: Array, moments: Array, count: int) -> Array:
    """Take in turn the candidate that most lowers the squared error of the fit."""
    factors = np.zeros((min(count, len(gram)), len(gram)))  # Cholesky's, a row a choice
    unexplained, moments = gram.diagonal().copy(), moments.copy()
    chosen: list[int] = []
    for step, factor in enumerate(factors):
        gains = np.vecdot(moments, moments) / unexplained.clip(1e-12)
        gains[chosen] = -1
        best = int(gains.argmax())
        length = np.sqrt(unexplained[best])
        factor[:] = (gram[best] - factors[:step, best] @ factors[:step]) / length
        moments -= np.outer(factor, moments[best] / length)
        unexplained -= factor**2
        chosen.append(best)
    return np.sort(chosen)


def _parts(rows: Array) -> list[Array]:
    return np.split(rows, range(ROWS, len(rows), ROWS))
