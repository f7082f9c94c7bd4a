"""Tables II, III and IV, and Figs. 5, 6 and 7."""

from functools import partial
from pathlib import Path

import numpy as np

from signsym.base import Array
from signsym.config.symbols import (
    SplitSettings,
    SurfSettings,
    SymbolSettings,
    SymbolStudySettings,
)
from signsym.experiments.galois import comparisons
from signsym.experiments.tables import Cell, write_means
from signsym.runtime.parallel import each
from signsym.symbols.signatures import SIGNATURES, sift
from stages.symbol_repeats import repeats
from stages.symbol_set import SymbolSet, map_symbols

LABELS = {
    "discretisations": "classifier",
    "signatures": "signature",
    "lattices": "lattice",
    "lattice_growth": "attributes",
    "timing_lattices": "attributes",
    "precision_recall": "recall (%)",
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
    symbols, cells = SymbolSet(degrade_symbols), []
    for level, settings in recognising.levels().items():
        chosen, planned = repeats(
            symbols, extract_surf, level, settings, splits, symbol_study.classes
        )
        sifts, *columns = zip(
            *map_symbols(
                partial(describe, settings.surf),
                normalise_symbols,
                chosen,
                settings.surf.clean,
                "signatures",
            ),
            strict=True,
        )
        numerical = dict(zip(SIGNATURES, map(np.array, columns), strict=True))
        results = each(
            partial(compare, list(sifts), numerical, symbol_study.max_concepts),
            planned,
            f"comparing, {level}",
            size=1,
        )
        cells += [cell for result in results for cell in result]
    write_means(out, cells, LABELS)


def describe(settings: SurfSettings, symbol: Array) -> list[Array]:
    return [sift(symbol, settings), *(signature(symbol) for signature in SIGNATURES.values())]


def compare(
    sifts: list[Array], numerical: dict[str, Array], max_concepts: int, repeat: comparisons.Repeat
) -> list[Cell]:
    return [
        *comparisons.discretisations(repeat),
        *comparisons.signatures(repeat, sifts, numerical),
        *comparisons.lattice_growth(repeat, numerical, max_concepts),
    ]
