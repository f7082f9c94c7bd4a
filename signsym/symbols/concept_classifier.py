"""The default rule: weighted concepts, which classify without the training symbols."""

from collections.abc import Iterator
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data
from threadpoolctl import threadpool_limits

from signsym.base import Array
from signsym.lattice import Context
from signsym.symbols.concepts import learn_concepts, matches, votes
from signsym.symbols.lattice_classifier import Evidence, attributes_of, words_of
from signsym.symbols.twins import families

# A softmax of the votes says which class, and a sigmoid of the best two whether it is any.
# These numbers were fitted to real crops, since a legend has no drawings to spare for that.
SHARPNESS, STEEPNESS, LEAST_VOTE = 15, 9, 0.37
EXPLAINED = 3  # concepts


class Layer(NamedTuple):
    """The concepts of one kind of word: shape, handedness or direction. A row for each."""

    intents: Array
    weights: Array  # for each class; negative where the concept speaks against it
    holders: Array  # the training rows of its extent, by class
    drawings: Array  # how many drawings those come from


class ConceptClassifier(ClassifierMixin, BaseEstimator):
    """Label rows of word counts by a few concepts that several training rows share.

    A concept votes with a fitted weight for each class, the more the closer a row is to its intent.

    Parameters
    ----------
    concepts : how many are kept for each class.
    min_support : the fewest objects in a concept's extent, if its class has so many.
    occurrences : an attribute "the word occurs at least k times" for each k.
    posed : the last columns are so many words that show handedness, then as many that show
        direction. They are heard only between classes that nothing else tells apart.
    trust_pose : if every class has so many drawings, all words are heard alike, so that symbols
        are known only in the poses that those show. 0 is never.

    Examples
    --------
    >>> ConceptClassifier().fit([[1, 1, 0], [0, 1, 1]], ["door", "sink"]).predict([[2, 0, 0]])
    array(['door'], dtype='<U4')
    """

    def __init__(
        self,
        concepts: int = 40,
        min_support: int = 3,
        occurrences: tuple[int, ...] = (1, 2, 4, 8),
        posed: int = 0,
        trust_pose: int = 0,
    ) -> None:
        self.concepts = concepts
        self.min_support = min_support
        self.occurrences = occurrences
        self.posed = posed
        self.trust_pose = trust_pose

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.poor_score = True  # on continuous data, which is not word counts
        return tags

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        groups: ArrayLike | None = None,
        strangers: Array | None = None,
    ) -> Self:
        """Rows of one group are copies of one drawing. `strangers` are rows of no class."""
        counts, names = validate_data(self, X, y)
        check_classification_targets(names)
        self.classes_, labels = np.unique(names, return_inverse=True)
        drawings = np.arange(len(labels))
        if groups is not None:
            drawings = np.unique(groups, return_inverse=True)[1]
        self.refuses_ = strangers is not None
        fewest = min(len(set(drawings[labels == label])) for label in set(labels))
        self.layered_ = self.posed > 0 and not 0 < self.trust_pose <= fewest
        views = self._views(counts)
        with threadpool_limits(1):  # more threads would sum in another order
            self.families_ = (
                families(views, labels, drawings) if self.layered_ else np.unique(labels)[None]
            )
            others = self._views(counts[:0] if strangers is None else strangers)[0]
            self.layers_ = [
                self._learn(depth, view, labels, drawings, view[:0] if depth else others)
                for depth, view in enumerate(views)
            ]
        return self

    def predict(self, X: ArrayLike) -> Array:
        """The likeliest class of each row."""
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]

    def predict_proba(self, X: ArrayLike) -> Array:
        """Each class's probability. After a fit with strangers, the rest is that of no class."""
        check_is_fitted(self)
        views = self._views(validate_data(self, X, reset=False))
        chances = np.ones((len(views[0]), len(self.classes_)))
        for depth, (layer, view) in enumerate(zip(self.layers_, views, strict=True)):
            with threadpool_limits(1):
                found = votes(self._table(view), layer.intents, layer.weights)
                odds = np.exp(SHARPNESS * (found - found.max(axis=1, keepdims=True)))
                chances *= odds / (odds @ self._rivals(depth))
            if self.refuses_ and depth == 0:
                # A symbol between two classes is still a symbol, so the second vote counts half.
                distinct = found[:, np.unique(self.families_[0], return_index=True)[1]]
                second, best = np.sort(np.pad(distinct, ((0, 0), (1, 0))), axis=1)[:, -2:].T
                chances *= expit(STEEPNESS * (best + second / 2 - LEAST_VOTE))[:, None]
        return chances

    def explain(self, X: ArrayLike) -> list[list[Evidence]]:
        """For each row, the concepts that spoke most for its likeliest class."""
        names, explained = self.classes_.tolist(), []
        for depth, label, query, shares in self._decide(X):
            intents, weights, holders, drawings = self.layers_[depth]
            first = self.n_features_in_ - (3 - depth) * self.posed if depth else 0
            telling = weights[:, label] @ intents
            own = np.flatnonzero((holders[:, label] > 0) & (shares > 0))
            explained.append(
                [
                    Evidence(
                        first + words_of(intents[i] & query, telling, len(self.occurrences)),
                        {name: int(n) for name, n in zip(names, holders[i], strict=True) if n},
                        float(shares[i]),
                        intents[i],
                        int(drawings[i]),
                    )
                    for i in own[np.argsort(-shares[own], kind="stable")[:EXPLAINED]]
                ]
            )
        return explained

    def shared_weight(self, X: ArrayLike, least: int = 3) -> Array:
        """For each row, the share of its deciding weight from concepts of `least` drawings.

        A drawing and its copies count as one.
        """
        return np.array(
            [
                shares[self.layers_[depth].drawings >= least].sum()
                for depth, _, _, shares in self._decide(X)
            ]
        )

    def arrays(self) -> dict[str, Array]:
        """All that it has learnt but the classes' names, for a model file."""
        return {"families": self.families_, "refuses": np.array(self.refuses_)} | {
            f"{name} {depth}": array
            for depth, layer in enumerate(self.layers_)
            for name, array in layer._asdict().items()
        }

    def restore(self, arrays: dict[str, Array], classes: Array, words: int) -> Self:
        """Take back what `arrays` gave."""
        self.classes_, self.n_features_in_ = classes, words
        self.families_, self.refuses_ = arrays["families"], bool(arrays["refuses"])
        self.layered_ = len(self.families_) > 1
        self.layers_ = [
            Layer(*(arrays[f"{name} {depth}"] for name in Layer._fields))
            for depth in range(len(self.families_))
        ]
        self.explain(np.ones((1, words)))  # arrays that do not fit each other fail here
        return self

    def _views(self, counts: Array) -> list[Array]:
        return np.hsplit(counts, [-2 * self.posed, -self.posed]) if self.layered_ else [counts]

    def _table(self, counts: Array) -> Array:
        return attributes_of(counts, self.occurrences)

    def _parents(self, depth: int) -> Array:
        return self.families_[depth - 1] if depth else np.zeros(len(self.classes_), int)

    def _rivals(self, depth: int) -> Array:
        """Which classes compete at a depth. Those of one family there count as one."""
        parents, family = self._parents(depth), self.families_[depth]
        return (parents[:, None] == parents) / np.bincount(family)[family, None]

    def _undecided(self, depth: int) -> Array:
        """The mask of the classes that a layer is there to tell apart."""
        return (self._rivals(depth).sum(axis=0) > 1.5) | (depth == 0)

    def _learn(
        self, depth: int, counts: Array, labels: Array, drawings: Array, strangers: Array
    ) -> Layer:
        undecided, classes = self._undecided(depth), len(self.classes_)
        rows = undecided[labels]
        table, labels, drawings = self._table(counts[rows]), labels[rows], drawings[rows]
        if not len(table):
            return Layer(table, np.zeros((0, classes)), np.zeros((0, classes), int), labels)
        intents, weights = learn_concepts(
            np.vstack([table, self._table(strangers)]),
            np.append(self.families_[depth, labels], np.full(len(strangers), -1)),
            np.append(drawings, np.arange(len(strangers))),
            self.concepts,
            self.min_support,
        )
        by_class = np.zeros((len(intents), classes), np.float32)
        by_class[:, undecided] = weights[:, self.families_[depth, undecided]]
        extents = Context(table).extent_of(intents)
        return Layer(
            intents,
            by_class,
            np.array([np.bincount(labels[extent], minlength=classes) for extent in extents]),
            np.array([len(set(drawings[extent])) for extent in extents]),
        )

    def _decide(self, X: ArrayLike) -> Iterator[tuple[int, int, Array, Array]]:
        """For each row: the last layer to decide, the label, the attributes, each concept's say."""
        labels = self.predict_proba(X).argmax(axis=1)
        tables = [self._table(view) for view in self._views(np.asarray(X))]
        found = [matches(t, layer.intents) for t, layer in zip(tables, self.layers_, strict=True)]
        last = np.max([depth * self._undecided(depth) for depth in range(len(tables))], axis=0)
        for row, (label, depth) in enumerate(zip(labels, last[labels], strict=True)):
            says = (found[depth][row] * self.layers_[depth].weights[:, label]).clip(0)
            yield depth, label, tables[depth][row], says / max(says.sum(), 1e-12)
