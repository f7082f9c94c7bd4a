"""Section II.B: each trial's dictionary, from its training symbols, and the bags of words."""

from functools import partial
from pathlib import Path

import numpy as np

from signsym.base import Array
from signsym.config.symbols import DictionarySettings, SplitSettings, SymbolSettings
from signsym.experiments.galois.protocol import Trial, trials
from signsym.io.packs import write_pack
from signsym.runtime.parallel import each
from signsym.symbols.bag import bags_of_words
from stages.symbol_set import SymbolSet, load_descriptors


def main(
    out: Path,
    degrade_symbols: Path,
    extract_surf: Path,
    splits: SplitSettings,
    dictionary: DictionarySettings,
) -> None:
    planned = trials(SymbolSet(degrade_symbols).table, splits)
    for level, settings in SymbolSettings(dictionary=dictionary).levels().items():
        descriptors = load_descriptors(extract_surf, level)
        jobs = ((trial, [descriptors[i] for i in used(trial)]) for trial in planned)
        counts = each(
            partial(count, settings.dictionary),
            jobs,
            f"dictionaries, {level}",
            len(planned),
            size=1,
        )
        write_pack(out / f"{level}.zip", enumerate(counts), compress=True)


def used(trial: Trial) -> Array:
    return np.concatenate([trial.train, *trial.tests.values()])


def count(settings: DictionarySettings, job: tuple[Trial, list[Array]]) -> Array:
    """A row for each sample. Those that the trial does not use stay empty."""
    trial, descriptors = job
    bags = bags_of_words(descriptors, np.arange(len(trial.train)), settings)
    counts = np.zeros((used(trial).max() + 1, bags.shape[1]), np.int16)
    counts[used(trial)] = bags
    return counts
