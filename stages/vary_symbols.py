"""Fig. 8, Tables V and VI, section II.C's variants, and what each of our choices is worth."""

from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np

from signsym.base import Array
from signsym.config.symbols import (
    SplitSettings,
    SurfSettings,
    SymbolSettings,
    SymbolStudySettings,
)
from signsym.experiments.galois import variations
from signsym.experiments.galois.comparisons import Repeat
from signsym.experiments.tables import Cell, write_means
from signsym.runtime.parallel import each
from signsym.symbols.bag import descriptors_of
from stages.symbol_repeats import repeats
from stages.symbol_set import SymbolSet, map_symbols

CHOICES: dict[str, dict[str, Any]] = {
    "as set": {},
    "no clean-up": {"clean": False},
    "Bay's orientation": {"orientations": ("haar",)},
    "upright windows": {"orientations": ("upright",)},
    "SURF scale 2": {"scales": (2,)},
    "no square root": {"root": False},
}
LABELS = {
    "dictionary_grid": "classes",
    "dictionary_sizes": "setting",
    "training_sizes": "training symbols a class",
    "symbol_decisions": "variant",
    "detectors": "points",
    "timing_detectors": "points",
    "symbol_choices": "variant",
}


def main(
    out: Path,
    degrade_symbols: Path,
    normalise_symbols: Path,
    extract_surf: Path,
    splits: SplitSettings,
    recognising: SymbolSettings,
    symbol_study: SymbolStudySettings,
) -> None:
    symbols = SymbolSet(degrade_symbols)
    cells: list[Cell] = []

    def vary(
        table: str, row: str, settings: SurfSettings, chosen: Array, planned: list[Repeat]
    ) -> tuple[list[Array], Array]:
        found, seconds = zip(
            *map_symbols(partial(timed, settings), normalise_symbols, chosen, settings.clean, row),
            strict=True,
        )
        rates = each(partial(variations.rate_with, descriptors=list(found)), planned, row, size=1)
        cells.extend(Cell(table, row, "rate", rate) for rate in rates)
        return list(found), np.array(seconds)

    for level, settings in recognising.levels().items():
        chosen, planned = repeats(
            symbols, extract_surf, level, settings, splits, symbol_study.classes
        )
        cells += [
            cell
            for result in each(sizes, list(enumerate(planned)), f"sizes, {level}", size=1)
            for cell in result
        ]
        windows = len(settings.surf.scales) * len(settings.surf.orientations)  # a point
        for name in ("Harris", "random"):
            row = name + planned[0].suffix
            found, seconds = vary(
                "detectors", row, settings.surf.but(detector=name.lower()), chosen, planned
            )
            cells.append(
                Cell(
                    "detectors",
                    row,
                    "points",
                    np.mean(list(map(len, found))) / windows,
                )
            )
            cells.append(Cell("timing_detectors", row, "ms a symbol", 1000 * np.median(seconds)))
    # Plain samples are too easy to tell the choices apart.
    source = "turned" if (symbols.table["set"] == "turned").any() else "plain"
    chosen, planned = repeats(
        symbols, extract_surf, "default", recognising, splits, symbol_study.classes, source
    )
    for name, changes in CHOICES.items():
        vary("symbol_choices", name, recognising.surf.but(**changes), chosen, planned)
    write_means(out, cells, LABELS)


def timed(settings: SurfSettings, symbol: Array) -> tuple[Array, float]:
    start = perf_counter()
    return descriptors_of(symbol, settings), perf_counter() - start


def sizes(job: tuple[int, Repeat]) -> list[Cell]:
    seed, repeat = job
    return [
        *variations.dictionary_sizes(repeat),
        *variations.training_sizes(repeat, seed),
        *variations.decisions(repeat),
    ]
