"""One repeat of Fig. 8 and Tables V and VI, and of the project's own choices."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from signsym.base import Array
from signsym.experiments.galois.comparisons import Repeat
from signsym.experiments.tables import Cell

TABLE_V = {2: 100, 5: 200, 8: 280, 9: 300, 10: 500}  # classes: words
TRAINING_SIZES = (1, 2, 3, 5, 9, 18, 36, 54)
DECISIONS: dict[str, dict[str, Any]] = {
    "as set": {},
    "concept vote": {"rule": "vote"},
    "walk": {"rule": "walk"},
    "symbols grouped into classes": {"group_classes": True},
    "occurrence weights (1, 2, 4, 8)": {"occurrences": (1, 2, 4, 8)},
    "pruned to a support of 5": {"min_support": 5},
}


def dictionary_sizes(repeat: Repeat) -> Iterator[Cell]:
    """Table V changes classes and words together.

    This is the full grid; its diagonal is the table.
    """
    for classes in (n for n in TABLE_V if n <= len(set(repeat.labels))):
        train, test = (part[repeat.labels[part] < classes] for part in (repeat.train, repeat.test))
        kept = np.concatenate([train, test])
        fewer = replace(
            repeat,
            descriptors=[repeat.descriptors[i] for i in kept],
            labels=repeat.labels[kept],
            train=np.arange(len(train)),
            test=np.arange(len(train), len(kept)),
        )
        for words in TABLE_V.values():
            rate = fewer.rate(fewer.lattice(), fewer.bags(fewer.descriptors, words=words))
            yield Cell(
                "dictionary_grid", f"{classes} classes{repeat.suffix}", f"{words} words", rate
            )
            if TABLE_V[classes] == words:
                yield Cell(
                    "dictionary_sizes",
                    f"{classes} classes, {words} words",
                    "rate" + repeat.suffix,
                    rate,
                )


def training_sizes(repeat: Repeat, seed: int) -> Iterator[Cell]:
    """Fig. 8: n symbols of each class, drawn at random, train; the rest are tested."""
    rng, everything = np.random.default_rng(seed), np.arange(len(repeat.labels))
    shuffled = [rng.permutation(everything[repeat.labels == c]) for c in np.unique(repeat.labels)]
    for n in (n for n in TRAINING_SIZES if n < min(map(len, shuffled))):
        train = np.concatenate([members[:n] for members in shuffled])
        sized = replace(repeat, train=train, test=np.setdiff1d(everything, train))
        yield Cell(
            "training_sizes", n, "rate" + repeat.suffix, sized.rate(sized.lattice(), sized.counts)
        )


def decisions(repeat: Repeat) -> Iterator[Cell]:
    """Section II.C's grouping and weights, and the rules of decision."""
    for name, changes in DECISIONS.items():
        yield Cell(
            "symbol_decisions",
            name,
            "rate" + repeat.suffix,
            repeat.rate(repeat.lattice(**changes), repeat.counts),
        )


def rate_with(repeat: Repeat, descriptors: list[Array]) -> float:
    return repeat.rate(repeat.lattice(), repeat.bags(descriptors))
