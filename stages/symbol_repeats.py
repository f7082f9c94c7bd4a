"""The repeats on which the Galois paper's tables are measured."""

from pathlib import Path

import numpy as np

from signsym.base import Array
from signsym.config.symbols import SplitSettings, SymbolSettings
from signsym.experiments.galois.comparisons import Repeat
from signsym.experiments.galois.protocol import trials
from stages.symbol_set import SymbolSet, load_descriptors


def repeats(
    symbols: SymbolSet,
    folder: Path,
    level: str,
    settings: SymbolSettings,
    splits: SplitSettings,
    classes: int,
    source: str = "plain",
) -> tuple[Array, list[Repeat]]:
    """One set's samples of the first `classes`, and each split of them."""
    chosen = np.flatnonzero((symbols.table["set"] == source) & (symbols.labels < classes))
    everything = load_descriptors(folder, level)
    descriptors = [everything[i] for i in chosen]
    suffix = " (literal)" * (level == "literal")
    return chosen, [
        Repeat(
            settings, suffix, descriptors, symbols.labels[chosen], trial.train, trial.tests[source]
        )
        for trial in trials(symbols.table.iloc[chosen], splits)
    ]
