"""One repeat of Tables II to IV and Figs. 5 to 7: the bag of words against numerical signatures."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from time import perf_counter
from typing import Any

import numpy as np
from sklearn.metrics import precision_recall_curve
from sklearn.pipeline import make_pipeline

from signsym.base import Array
from signsym.config.symbols import SymbolSettings
from signsym.experiments.tables import Cell
from signsym.lattice import Lattice
from signsym.symbols import baselines
from signsym.symbols.bag import bags_of_words
from signsym.symbols.classifier import LatticeClassifier
from signsym.symbols.discretisation import Discretiser

ATTRIBUTES = (25, 50, 100, 200, 300)


@dataclass
class Repeat:
    """One split of the samples, at one level of method. `suffix` marks that level in the tables."""

    settings: SymbolSettings
    suffix: str
    descriptors: list[Array]
    labels: Array
    train: Array
    test: Array

    @cached_property
    def counts(self) -> Array:
        return self.bags(self.descriptors)

    def bags(self, descriptors: list[Array], **changes: Any) -> Array:
        return bags_of_words(descriptors, self.train, self.settings.dictionary.but(**changes))

    def lattice(self, **changes: Any) -> LatticeClassifier:
        return LatticeClassifier(**dict(self.settings.lattice.but(**changes)))

    def rate(self, classifier: Any, features: Array) -> float:
        classifier.fit(features[self.train], self.labels[self.train])
        return 100 * float(
            np.mean(classifier.predict(features[self.test]) == self.labels[self.test])
        )


def discretisations(repeat: Repeat) -> Iterator[Cell]:
    """Table II, on the word counts. The lattice's "continuous" is the bag of words itself."""
    for method in ("continuous", "Bin-log l", "entropy"):
        numbers = intervals = repeat.counts
        bayes = baselines.naive_bayes(discrete=method != "continuous")
        if method != "continuous":
            cutter = Discretiser(method).fit(numbers[repeat.train], repeat.labels[repeat.train])
            numbers, intervals = (
                cutter.transform(numbers),
                cutter.set_params(one_hot=True).transform(numbers),
            )
            bayes.set_params(min_categories=[len(cuts) + 1 for cuts in cutter.cuts_])
        classifiers = {
            "Naive Bayes": bayes,
            "BFTree": baselines.bf_tree(len(set(repeat.labels))),
            "J48": baselines.j48(),
            "NBTree": baselines.NbTree(bayes),
        }
        for name, classifier in classifiers.items():
            yield Cell(
                "discretisations", name + repeat.suffix, method, repeat.rate(classifier, numbers)
            )
        yield Cell(
            "discretisations",
            "Galois lattice" + repeat.suffix,
            method,
            repeat.rate(repeat.lattice(), intervals),
        )


def signatures(repeat: Repeat, sift: list[Array], numerical: dict[str, Array]) -> Iterator[Cell]:
    """Table IV. A lattice takes a numerical signature as its entropy intervals."""
    for name, features in {
        "SIFT": repeat.bags(sift),
        "bag of SURF": repeat.counts,
        **numerical,
    }.items():
        counts = name not in numerical
        lattice = (
            repeat.lattice()
            if counts
            else make_pipeline(Discretiser(one_hot=True), repeat.lattice())
        )
        for column, classifier in {
            "Galois lattice": lattice,
            "k-means": baselines.Centroids(counts),
            "decision tree": baselines.j48(),
        }.items():
            yield Cell(
                "signatures", name + repeat.suffix, column, repeat.rate(classifier, features)
            )


def lattice_growth(
    repeat: Repeat, numerical: dict[str, Array], max_concepts: int
) -> Iterator[Cell]:
    """Table III and Figs. 5 to 7. Without words, a signature's first intervals are attributes."""
    joined = np.hstack(list(numerical.values()))
    train = repeat.train
    labels = repeat.labels
    for size, name in (
        (size, name) for size in ATTRIBUTES for name in ("with words", "without words")
    ):
        row, start, steps = name + repeat.suffix, perf_counter(), 0
        if name == "with words":
            table = repeat.bags(repeat.descriptors, words=size, soft=1)
        else:
            cutter = Discretiser(one_hot=True).fit(joined[train], labels[train])
            table = cutter.transform(joined)[:, :size]
            # Each interval but a feature's first took one cut.
            steps = sum(
                [i > 0 for cuts in cutter.cuts_ if len(cuts) for i in range(len(cuts) + 1)][:size]
            )
        classifier = repeat.lattice(occurrences=(1,)).fit(table[train], labels[train])
        lattice = Lattice.bounded(classifier.context_, max_concepts)
        scores = classifier.predict_proba(table[repeat.test])
        yield Cell("timing_lattices", size, row, perf_counter() - start)
        yield Cell("lattice_growth", size, row, len(lattice))
        if size == ATTRIBUTES[-1]:
            truth = labels[repeat.test, None] == classifier.classes_
            facts = {
                "attributes": table.shape[1],
                "concepts": len(lattice),
                "minimum support": lattice.min_support,
                "discretisation steps": steps,
                "rate": 100 * truth[np.arange(len(truth)), scores.argmax(axis=1)].mean(),
            }
            yield from (Cell("lattices", row, column, value) for column, value in facts.items())
            precision, recall, _ = precision_recall_curve(truth.ravel(), scores.ravel())
            for percent in (10, 30, 50, 60, 70, 80, 85, 90, 95, 98, 100):
                yield Cell(
                    "precision_recall", percent, row, 100 * precision[recall >= percent / 100].max()
                )
