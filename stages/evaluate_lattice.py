"""Section III: the rate of each trial's model, beside other classifiers, on every test set."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import chain

import numpy as np

from signsym.base import Array
from signsym.experiments.galois import refusals
from signsym.experiments.galois.protocol import Trial
from signsym.experiments.galois.samples import Samples
from signsym.experiments.outcomes import Outcomes
from signsym.experiments.pipeline.stage import Stage
from signsym.experiments.tables import Cell, write_results
from signsym.io.modelfile import read_model
from signsym.io.packs import Pack
from signsym.runtime.parallel import each
from signsym.symbols.concept_classifier import ConceptClassifier
from signsym.symbols.descriptors import hog
from signsym.symbols.recogniser import SymbolClassifier

# A row's name; its model, with a dictionary if it is yet to be fitted; all samples' counts.
Job = tuple[str, SymbolClassifier, Array | None, Array, Trial]


def main(stage: Stage) -> None:
    samples = Samples(stage.inputs["copy_symbols"])
    params, words = stage.params, Pack(stage.inputs["learn_dictionary"] / "words.zip")
    symbols = Pack(stage.inputs["normalise_symbols"] / "symbols.zip").take(
        range(len(samples.labels))
    )
    hogs = np.array(
        [
            d.descriptors
            for d in each(partial(hog.describe, params=params), symbols, "HOG", size=128)
        ]
    )

    def jobs() -> Iterator[Job]:
        for i, trial in enumerate(samples.trials):
            path = stage.inputs["build_lattice"] / f"trial-{i}.model"
            allowed = [name for _, name in params.components()]
            model = SymbolClassifier.restore(read_model(path, "symbols"), path, allowed)
            dictionary, counts = words[f"{i}/dictionary"], words[f"{i}/counts"]
            yield "lattice", model, None, counts, trial
            for name in params.symbol_study.baselines:
                yield (
                    name,
                    model.variant(recogniser={"classifier": name}),
                    dictionary,
                    counts,
                    trial,
                )
            yield (
                "svm on hog",
                model.variant(recogniser={"classifier": "svm"}),
                np.empty(0),
                hogs,
                trial,
            )

    cells = list(
        chain.from_iterable(each(partial(evaluate, samples), jobs(), "classifying", size=1))
    )
    write_results(stage.out, cells)


def evaluate(samples: Samples, job: Job) -> list[Cell]:
    name, model, dictionary, counts, (repeat, train, tests) = job
    if dictionary is not None:
        samples.fit(model, dictionary, counts, train)
    cells: list[Cell] = []
    if isinstance(model.classifier_, ConceptClassifier):
        cells += refusals.measure(model, samples, counts, job[-1])
    for test, rows in tests.items():
        given, truth = (
            model.classes_[model.word_scores(counts[rows]).argmax(axis=1)],
            samples.labels[rows],
        )
        right = given == truth
        cells.append(Cell("symbol_rates", name, test, samples.outcomes(rows, repeat, right)))
        if test == "test source":
            _, classes, sizes = np.unique(truth, return_inverse=True, return_counts=True)
            recall = samples.outcomes(rows, repeat, right / sizes[classes], 1 / sizes[classes])
            cells.append(Cell("symbol_rates", name, "test source, mean recall", recall))
        if name == "lattice" and not test.startswith("occluded"):
            levels = samples.table["level"].to_numpy()[rows]
            for level in np.unique(levels[levels > 0]):
                found = samples.outcomes(rows[levels == level], repeat, right[levels == level])
                cells.append(Cell("symbol_degradations", level, test, found))
            for true in np.unique(truth):
                taken = Counter(given[truth == true])
                for label in model.classes_.tolist():
                    share = Outcomes.of([""], [""], [taken[label]], taken.total())
                    cells.append(Cell("symbol_confusion", true, label, share))
    return cells
