"""One repeat of Fig. 8 and Table V, and of section II.C's variants."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from signsym.experiments.galois.repeats import Repeat
from signsym.experiments.tables import Cell

TABLE_V = {2: 100, 5: 200, 8: 280, 9: 300, 10: 500}  # classes: words
TRAINING_SIZES = (1, 2, 3, 5, 9, 18, 36, 54)
WALK = {"rule": "walk", "steer": False, "occurrences": (1,)}
DECISIONS: dict[str, dict[str, Any]] = {
    "as set": {},
    "weighted concepts, of presence alone": {"rule": "weights", "occurrences": (1,)},
    "vote of the nearest objects": {"rule": "vote", "occurrences": (1,)},
    "walk, steered by the nearest objects": WALK | {"steer": True},
    "walk": WALK,
    "walk, symbols grouped into classes": WALK | {"group_classes": True},
    "walk, occurrence weights (1, 2, 4, 8)": WALK | {"occurrences": (1, 2, 4, 8)},
    "walk, pruned to a support of 5": WALK | {"min_support": 5},
}


def dictionary_sizes(repeat: Repeat) -> Iterator[Cell]:
    """Table V changes classes and words together. It is the diagonal of the full grid."""
    for classes in (n for n in TABLE_V if n <= len(set(repeat.samples.labels[repeat.train]))):
        for words in TABLE_V.values():
            rate = repeat.of_classes(classes).but(dictionary={"words": words}).rate()
            yield Cell("dictionary_grid", f"{classes} classes", f"{words} words", rate)
            if TABLE_V[classes] == words:
                yield Cell("dictionary_sizes", f"{classes} classes, {words} words", "rate", rate)


def training_sizes(repeat: Repeat) -> Iterator[Cell]:
    """Fig. 8: n symbols of each class, drawn at random, train without copies; the rest test."""
    samples, rng = repeat.samples, np.random.default_rng(repeat.number)
    rows = np.union1d(repeat.train[samples.real[repeat.train]], repeat.test)
    labels = samples.labels[rows]
    shuffled = [rng.permutation(rows[labels == label]) for label in np.unique(labels)]
    for n in (n for n in TRAINING_SIZES if n < np.median(list(map(len, shuffled)))):
        train = np.concatenate([members[:n] for members in shuffled])
        sized = replace(repeat, train=train, test=np.setdiff1d(rows, train))
        yield Cell("training_sizes", n, "rate", sized.rate())


def decisions(repeat: Repeat) -> Iterator[Cell]:
    """Section II.C's grouping and weights, and the rules of decision.

    They get the paper's 300 words and no copies, as a walk through a larger lattice takes minutes.
    """
    real = replace(repeat, train=repeat.train[repeat.samples.real[repeat.train]])
    small = real.but(dictionary={"words": 300, "soft": 1})
    for name, changes in DECISIONS.items():
        yield Cell("symbol_decisions", name, "rate", small.rate(lattice=changes))
