"""Which symbols were found: the class is right, and the boxes overlap by an IoU over 0.5."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import numpy as np

from signsym.base import Array
from signsym.symbols.sheets.hits import overlaps

THRESHOLD = 0.5


class Scored(NamedTuple):
    """A row for each symbol that was found; then one with the score -inf for each that was not."""

    labels: Array
    scores: Array
    true: Array

    def counts(self, least: float = THRESHOLD) -> tuple[int, int, int]:
        """How many are right, how many were found, and how many there are."""
        kept = self.scores >= least
        return int((kept & self.true).sum()), int(kept.sum()), int(self.true.sum())


def score_sheet(
    found: Sequence[dict[str, Any]], truth: Sequence[tuple[Any, Any]], classes: Collection[Any]
) -> Scored:
    """One to one, the surest first. Other classes, and what is found on them, are passed over.

    >>> door = {"label": "door", "box": [0, 0, 10, 10], "score": 0.9}
    >>> score_sheet([door, door], [("door", (1, 0, 10, 10))], ["door"]).counts()
    (1, 2, 1)
    """
    names = np.array([label for label, _ in truth], object)
    boxes = np.reshape([box for _, box in truth], (-1, 4))
    wanted = np.array([name in classes for name in names], bool)
    missing, rows = wanted.copy(), []
    for symbol in sorted(found, key=lambda symbol: -symbol["score"]):
        overlap = overlaps(np.array(symbol["box"]), boxes)
        own = overlap * (missing & (names == symbol["label"]))
        if right := own.max(initial=0) > 0.5:
            missing[own.argmax()] = False
        if right or (symbol["label"] in classes and not (overlap[~wanted] > 0.5).any()):
            rows.append((symbol["label"], symbol["score"], right))
    rows += [(name, -np.inf, True) for name in names[missing]]
    return Scored(
        *(np.array([row[i] for row in rows], t) for i, t in enumerate((str, float, bool)))
    )
