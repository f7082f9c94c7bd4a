"""One repeat of Tables II to IV and Figs. 5 to 7: the bag of words against numerical signatures."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from time import perf_counter

import numpy as np
from sklearn.metrics import precision_recall_curve

from signsym.base import Array
from signsym.experiments.galois.repeats import Descriptors, Repeat
from signsym.experiments.tables import Cell
from signsym.lattice import Context, Lattice
from signsym.symbols.discretisation import Discretiser

DISCRETISERS = {"continuous": "none", "Bin-log l": "bin_log", "entropy": "entropy"}
ATTRIBUTES = (25, 50, 100, 200, 300)
RECALLS = (10, 30, 50, 60, 70, 80, 85, 90, 95, 98, 100)


def discretisations(repeat: Repeat) -> Iterator[Cell]:
    """Table II, on the word counts. The lattice's "continuous" is the bag of words itself."""
    for name, column in product(repeat.model.params.symbol_study.table_2, DISCRETISERS):
        changes = {"classifier": name, "discretiser": DISCRETISERS[column]}
        yield Cell("discretisations", name, column, repeat.rate(recogniser=changes))


def signatures(repeat: Repeat, described: dict[str, Descriptors]) -> Iterator[Cell]:
    """Table IV."""
    for row, descriptors in described.items():
        other = replace(repeat, descriptors=descriptors)
        for name in repeat.model.params.symbol_study.table_4_columns:
            yield Cell("signatures", row, name, other.rate(recogniser={"classifier": name}))


def lattice_growth(repeat: Repeat, described: dict[str, Descriptors]) -> Iterator[Cell]:
    """Table III and Figs. 5 to 7. Without words, Table IV's signatures give the attributes."""
    numerical = [found for found in described.values() if found[repeat.train[0]].ndim == 1]
    limit = repeat.model.params.symbol_study.max_concepts
    samples, real = repeat.samples, repeat.train[repeat.samples.real[repeat.train]]
    for size, row in product(ATTRIBUTES, ("with words", "without words")[: 1 + bool(numerical)]):
        start, steps = perf_counter(), 0
        if row == "with words":
            dictionary, table = repeat.but(dictionary={"words": size, "soft": 1}).words
        else:
            table, steps = _intervals(repeat, numerical, size)
            dictionary = np.empty((table.shape[1], 0))  # the intervals count as words
        lattice = Lattice.bounded(Context(np.unique(table[real] > 0, axis=0)), limit)
        model = samples.fit(repeat.model.variant(), dictionary, table, repeat.train)
        scores = model.word_scores(table[repeat.test])
        yield Cell("timing_lattices", size, row, repeat.plain(perf_counter() - start))
        concepts = repeat.plain(limit if lattice.min_support else len(lattice))
        yield Cell("lattice_growth", size, row, concepts)
        if size < ATTRIBUTES[-1]:
            continue
        truth = samples.labels[repeat.test, None] == model.classes_
        right = truth[np.arange(len(truth)), scores.argmax(axis=1)]
        facts = {
            "attributes": repeat.plain(table.shape[1]),
            "concepts": concepts,
            "discretisation steps": repeat.plain(steps),
            "rate": samples.outcomes(repeat.test, repeat.number, right),
            "mAP": samples.outcomes(repeat.test, repeat.number, scores.astype(np.float16), truth),
        }
        yield from (Cell("lattices", row, column, value) for column, value in facts.items())
        precision, recall, _ = precision_recall_curve(truth.ravel(), scores.ravel())
        for percent in RECALLS:
            best = 100 * precision[recall >= percent / 100].max()
            yield Cell("precision_recall", percent, row, repeat.plain(best))


def _intervals(repeat: Repeat, numerical: list[Descriptors], size: int) -> tuple[Array, int]:
    """The first entropy intervals, taking the signatures' numbers in turn; and the cuts made."""
    blocks = [replace(repeat, descriptors=found).words[1] for found in numerical]
    turn = np.argsort(np.concatenate([np.arange(b.shape[1]) for b in blocks]), kind="stable")
    numbers = np.hstack(blocks)[:, turn]
    cutter = Discretiser(one_hot=True).fit(
        numbers[repeat.train], repeat.samples.labels[repeat.train]
    )
    # Each interval but a feature's first took one cut.
    cut = [i > 0 for cuts in cutter.cuts_ if len(cuts) for i in range(len(cuts) + 1)]
    return cutter.transform(numbers)[:, :size].astype(np.int16), sum(cut[:size])
