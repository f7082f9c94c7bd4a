"""Two rules that keep every training symbol and build concepts on demand (section II.C)."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import Any, Literal, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import nnls
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from signsym.base import Array, InputError
from signsym.config.symbols import LatticeSettings
from signsym.lattice import Context

SHARPNESS = 8  # a concept votes with this power of the share of rare words that it covers
KEPT_BYTES = 2**28


class Evidence(NamedTuple):
    """A concept that had a say in a label."""

    words: Array  # those of its intent that the query has, the most telling first
    classes: dict[Any, int]  # the training symbols of its extent, by class
    weight: float  # its share of the decision
    intent: Array  # a mask of attributes
    drawings: int | None = None  # that its extent comes from, where copies are known


def attributes_of(counts: Array, occurrences: tuple[int, ...]) -> Array:
    """Whether each word occurs at least k times: a block of columns for each k."""
    return np.hstack([counts > k - 1 for k in occurrences])


def words_of(attributes: Array, worth: Array, blocks: int) -> Array:
    """The words behind a mask of attributes, the worthiest first."""
    found = np.flatnonzero(attributes)
    words = found[np.argsort(-worth[found], kind="stable")] % (len(attributes) // blocks)
    return np.array(list(dict.fromkeys(words)), int)


class LatticeClassifier(ClassifierMixin, BaseEstimator):
    """Label rows of word counts by the concepts that they share with the training rows.

    Parameters
    ----------
    rule : "vote" or "walk"
        The vote intersects the query with each near object, closes that set, and lets the
        classes of the concept's extent vote. Those concepts nearly all hold one object, so it is
        in effect a weighted nearest-neighbour rule. The walk descends the Hasse diagram from the
        top until one class is left, as Navigala does (Guillas et al., GREC 2005).
    neighbours : the number of near objects in the vote.
    share_credit : near objects that repeat each other share one vote, so that the winners are
        the few that together cover the query best.
    min_support : concepts with fewer objects are pruned.
    occurrences : an attribute "the word occurs at least k times" for each k.
    group_classes : one object a class, with the words that half of its symbols have.
    steer : the walk heads for the objects nearest the query, by a cosine weighted by rarity.
        Unsteered, it takes the step of whose new attributes the query has the largest share.

    >>> LatticeClassifier().fit([[1, 1, 0], [0, 1, 1]], ["door", "sink"]).predict([[2, 0, 0]])
    array(['door'], dtype='<U4')
    """

    def __init__(
        self,
        rule: Literal["vote", "walk"] = "vote",
        neighbours: int = 10,
        share_credit: bool = False,
        min_support: int = 1,
        occurrences: tuple[int, ...] = (1,),
        group_classes: bool = False,
        steer: bool = True,
    ) -> None:
        self.rule = rule
        self.neighbours = neighbours
        self.share_credit = share_credit
        self.min_support = min_support
        self.occurrences = occurrences
        self.group_classes = group_classes
        self.steer = steer

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.poor_score = True  # on continuous data, which is not word counts
        return tags

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        if LatticeSettings(**self.get_params()).rule == "weights":
            raise InputError("the rule 'weights' is ConceptClassifier's: use that, or vote or walk")
        counts, names = validate_data(self, X, y)
        check_classification_targets(names)
        self.classes_, labels = np.unique(names, return_inverse=True)
        table = attributes_of(counts, self.occurrences)
        if self.group_classes:
            table = np.array(
                [table[labels == c].mean(axis=0) >= 0.5 for c in range(len(self.classes_))]
            )
            labels = np.arange(len(table))
        # Symbols of one class with the same words are one object.
        distinct = {
            (label, row.tobytes()): i
            for i, (label, row) in enumerate(zip(labels, table, strict=True))
        }
        kept = [distinct[key] for key in sorted(distinct)]
        self.context_, self.labels_ = Context(table[kept]), labels[kept]
        self.rarity_ = np.log((len(kept) + 1) / self.context_.table.sum(axis=0).clip(1)).astype(
            np.float32
        )
        return self

    def predict(self, X: ArrayLike) -> Array:
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]

    def predict_proba(self, X: ArrayLike) -> Array:
        """Each class's share of the vote. These are scores, not calibrated probabilities."""
        return np.array(
            [
                weights @ (counts / counts.sum(axis=1, keepdims=True))
                for _, _, counts, weights in self._decide(X)
            ]
        )

    def explain(self, X: ArrayLike) -> list[list[Evidence]]:
        """For each row, the concepts that decided, the weightiest first; or the walk's path."""
        return [
            [
                Evidence(
                    words_of(intent & query, self.rarity_, len(self.occurrences)),
                    {c: int(n) for c, n in zip(self.classes_.tolist(), count, strict=True) if n},
                    float(weight),
                    intent,
                )
                for intent, count, weight in zip(*decision, strict=True)
            ]
            for query, *decision in self._decide(X)
        ]

    def _decide(self, X: ArrayLike) -> Iterator[tuple[Array, ...]]:
        """For each row: its attributes, and the concepts' intents, class counts and weights."""
        check_is_fitted(self)
        queries = attributes_of(validate_data(self, X, reset=False), self.occurrences)
        objects = self.context_.table * self.rarity_
        sizes = objects.sum(axis=1)
        classes = np.eye(len(self.classes_), dtype=np.float32)[self.labels_]
        # Walks share their first steps, so each concept's neighbours are kept for the next.
        size = objects.shape[1] * sum(objects.shape)
        below = lru_cache(KEPT_BYTES // size)(self._below)
        decide = partial(self._walk, below) if self.rule == "walk" else self._vote
        for batch in np.array_split(queries, len(queries) // 256 + 1):
            for query, shared in zip(batch, batch @ objects.T, strict=True):
                likeness = shared / np.sqrt(sizes * (query @ self.rarity_)).clip(1e-9)
                intents, weights = decide(query, likeness)
                yield query, intents, self.context_.extent_of(intents) @ classes, weights

    def _vote(self, query: Array, likeness: Array) -> tuple[Array, Array]:
        near = np.argsort(-likeness, kind="stable")[: max(self.neighbours, self.min_support)]
        intents = self.context_.table[near] & query
        # A pruned concept gives way to its join with the nearest other objects.
        for other in intents[: self.min_support * (self.min_support > 1)].copy():
            intents[self.context_.extent_of(intents).sum(axis=1) < self.min_support] &= other
        weights = (likeness[near].astype(float) / max(likeness.max(), 1e-9)) ** SHARPNESS + 1e-12
        if self.share_credit:
            weights = self._credit(near, likeness[near]) + 1e-12
        return intents, weights / weights.sum()

    def _credit(self, near: Array, likeness: Array) -> Array:
        """The non-negative mix of the near objects that is most like the query."""
        rows = self.context_.table[near] * np.sqrt(self.rarity_)
        rows /= np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-9)
        # Squared likeness stresses the closest; the ridge keeps near twins solvable.
        root = np.linalg.cholesky((rows @ rows.T).astype(float) ** 2 + 0.01 * np.eye(len(near)))
        return nnls(root.T, np.linalg.solve(root, likeness.astype(float) ** 2))[0]

    def _walk(
        self, below: Callable[[bytes], tuple[Array, ...]], query: Array, likeness: Array
    ) -> tuple[Array, Array]:
        """Step down along words of the query, until one class is left."""
        extent = np.ones(len(likeness), bool)
        path = [self.context_.intent_of(extent)]
        while (labels := self.labels_[extent])[0] != labels[-1]:  # they are in order
            covers, extents, supports = below(path[-1].tobytes())
            open_ = np.flatnonzero((covers & (query & ~path[-1])).any(axis=1))
            if not len(open_):
                break
            if self.steer:
                # Up to a constant, how being in the extent correlates with being like the query.
                sizes, spread = supports[open_], likeness - likeness[extent].mean()
                merit = extents[open_] @ spread / np.sqrt(sizes * (len(labels) - sizes))
            else:  # among equals, the largest extent
                added = covers[open_] & ~path[-1]
                merit = (added & query).sum(axis=1) / added.sum(axis=1) + 1e-9 * supports[open_]
            best = open_[merit.argmax()]
            path.append(covers[best])
            extent = extents[best]
        return np.array(path), np.eye(len(path))[-1]

    def _below(self, intent: bytes) -> tuple[Array, ...]:
        """The intents, extents and supports of the frequent concepts directly below one."""
        covers, supports = self.context_.covers_below(np.frombuffer(intent, bool))
        frequent = supports >= self.min_support
        return covers[frequent], self.context_.extent_of(covers[frequent]), supports[frequent]
