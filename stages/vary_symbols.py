"""Fig. 8, Tables V and VI, section II.C's variants, and what each of our choices is worth."""

from dataclasses import replace
from functools import partial
from itertools import chain
from time import perf_counter
from typing import Any

import numpy as np

from signsym.base import Array
from signsym.experiments.galois import variations
from signsym.experiments.galois.repeats import Repeat, described, normalised, repeats, used
from signsym.experiments.galois.samples import Samples, load_descriptors
from signsym.experiments.outcomes import Outcomes
from signsym.experiments.pipeline.stage import Stage
from signsym.experiments.tables import Cell, write_results
from signsym.io.packs import Pack
from signsym.runtime.parallel import each
from signsym.symbols.recogniser import SymbolClassifier

CHOICES: dict[str, dict[str, Any]] = {
    "as set": {},
    "no clean-up": {"clean": False},
    "Bay's orientation": {"orientations": ("haar",)},
    "upright windows": {"orientations": ("upright",)},
    "SURF scale 2": {"scales": (2,)},
    "no square root": {"root": False},
}


def main(stage: Stage) -> None:
    samples = Samples(stage.inputs["copy_symbols"])
    descriptors = load_descriptors(stage.inputs["extract_surf"])
    symbols = Pack(stage.inputs["normalise_symbols"] / "symbols.zip")
    planned = repeats(samples, descriptors, stage.params, ("plain", "test source"))
    pages = Pack(stage.inputs["copy_symbols"] / "pages.zip")
    cells = list(chain.from_iterable(each(sizes, planned, "sizes", size=1)))

    def vary(table: str, row: str, planned: list[Repeat], **changes: Any) -> None:
        model, rows = planned[0].model.variant(surf=changes), used(planned)
        given: Any = symbols
        if "clean" in changes:
            given = dict(
                zip(
                    rows,
                    each(partial(normalised, model), pages.take(rows), row, size=64),
                    strict=True,
                )
            )
        same = model.params == planned[0].model.params
        found = planned[0].descriptors if same else described(model, given, rows)
        rates = each(
            Repeat.rate, [replace(repeat, descriptors=found) for repeat in planned], row, size=1
        )
        cells.extend(Cell(table, row, "rate", rate) for rate in rates)

    for name in ("Harris", "random"):
        vary("detectors", name, planned, detector=name.lower())
        model = planned[0].model.variant(surf={"detector": name.lower()})
        cells += time_points(name, model, list(symbols.take(planned[0].test[::5])))
    if stage.params.symbol_study.choices:
        # Plain samples are too easy to tell the choices apart.
        harder = repeats(samples, descriptors, stage.params, ("turned", "plain", "test source"))
        harder = harder[:1]  # describing each repeat's own copies anew would take minutes
        for name, changes in CHOICES.items():
            vary("symbol_choices", name, harder, **changes)
    write_results(stage.out, cells)


def sizes(repeat: Repeat) -> list[Cell]:
    return [
        *variations.dictionary_sizes(repeat),
        *variations.training_sizes(repeat),
        *variations.decisions(repeat),
    ]


def time_points(row: str, model: SymbolClassifier, symbols: list[Array]) -> list[Cell]:
    model.describe(symbols[0])  # loads its compiled code
    start = perf_counter()
    found = [model.describe(symbol).points for symbol in symbols]
    ms = 1000 * (perf_counter() - start) / len(symbols)
    count = np.mean([0 if points is None else len(np.unique(points, axis=0)) for points in found])
    return [
        Cell("detectors", row, "points", Outcomes.plain(float(count))),
        Cell("timing_detectors", row, "ms a symbol", Outcomes.plain(ms)),
    ]
