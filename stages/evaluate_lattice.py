"""Section III: the recognition rate of the lattice, beside other classifiers, on every test set."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from signsym.symbols.classifier import LatticeClassifier
from sklearn.metrics import confusion_matrix

from signsym.base import Array
from signsym.config.symbols import LatticeSettings, SplitSettings, SymbolSettings
from signsym.experiments.galois.protocol import Trial, trials
from signsym.experiments.tables import Cell, write_means, write_table
from signsym.io.packs import Pack
from signsym.runtime.parallel import each
from signsym.symbols import baselines
from signsym.symbols.signatures import hog
from stages.symbol_set import SymbolSet, map_symbols


def main(
    out: Path,
    degrade_symbols: Path,
    normalise_symbols: Path,
    learn_dictionary: Path,
    splits: SplitSettings,
    lattice: LatticeSettings,
) -> None:
    symbols = SymbolSet(degrade_symbols)
    planned, labels = trials(symbols.table, splits), symbols.labels
    words = Pack(learn_dictionary / "default.zip")
    literal = Pack(learn_dictionary / "literal.zip")
    hogs = dict.fromkeys(
        range(len(planned)),
        np.array(list(map_symbols(hog, normalise_symbols, range(len(labels)), True, "HOG"))),
    )
    other = "walk" if lattice.rule == "vote" else "vote"
    methods: dict[str, tuple[Any, Any]] = {
        "lattice": (LatticeClassifier(**dict(lattice)), words),
        f"lattice, {other}": (LatticeClassifier(**dict(lattice.but(rule=other))), words),
        "lattice (literal)": (
            LatticeClassifier(**dict(SymbolSettings().levels()["literal"].lattice)),
            literal,
        ),
        "nearest neighbour": (baselines.nearest_neighbour(), words),
        "SVM, same words": (baselines.svm(), words),
        "HOG + SVM": (baselines.svm(counts=False), hogs),
    }
    runs = [(name, number, trial) for name in methods for number, trial in enumerate(planned)]
    jobs = ((methods[name][0], methods[name][1][number], trial) for name, number, trial in runs)
    cells: list[Cell] = []
    confused = np.zeros((len(symbols.classes),) * 2, int)
    for (name, _, trial), predicted in zip(
        runs, each(partial(predict, labels), jobs, "classifying", len(runs), size=1), strict=True
    ):
        for test, members in trial.tests.items():
            cells += rates(
                name,
                test,
                predicted[test] == labels[members],
                labels[members],
                symbols.table["level"].to_numpy()[members],
            )
            if name == "lattice" and test in ("plain", "turned"):
                confused += confusion_matrix(
                    labels[members], predicted[test], labels=range(len(confused))
                )
    write_means(out, cells, {"symbol_rates": "classifier", "symbol_degradations": "degradation"})
    names = symbols.classes.tolist()
    write_table(
        out,
        "symbol_confusion",
        {
            name: dict(zip(names, row, strict=True))
            for name, row in zip(
                names, 100 * confused / confused.sum(axis=1, keepdims=True).clip(1), strict=True
            )
        },
        "true class",
    )


def predict(labels: Array, job: tuple[Any, Array, Trial]) -> dict[str, Array]:
    classifier, features, trial = job
    classifier.fit(features[trial.train], labels[trial.train])
    return {name: classifier.predict(features[members]) for name, members in trial.tests.items()}


def rates(name: str, test: str, right: Array, labels: Array, levels: Array) -> Iterator[Cell]:
    yield Cell("symbol_rates", name, test, 100 * right.mean())
    if test == "test source":
        yield Cell(
            "symbol_rates",
            name,
            "test source, mean recall",
            100 * np.mean([right[labels == c].mean() for c in np.unique(labels)]),
        )
    elif name in ("lattice", "lattice (literal)") and test in ("plain", "turned"):
        for level in np.unique(levels[levels > 0]):
            yield Cell(
                "symbol_degradations",
                int(level),
                test + name.removeprefix("lattice"),
                100 * right[levels == level].mean(),
            )
