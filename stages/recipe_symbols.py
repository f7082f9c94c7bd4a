"""With other settings chosen: from the paper's recogniser to that one, a setting at a time."""

from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np
from signsym.symbols.classifier import LatticeClassifier

from signsym.base import Array
from signsym.config.symbols import (
    SplitSettings,
    SurfSettings,
    SymbolSettings,
)
from signsym.experiments.galois.protocol import trials
from signsym.runtime.parallel import each
from signsym.symbols.bag import count_words, descriptors_of, learn_dictionary
from stages.recipe import apart, timed, write_steps
from stages.symbol_set import SymbolSet, map_symbols


def main(
    out: Path,
    degrade_symbols: Path,
    normalise_symbols: Path,
    splits: SplitSettings,
    recognising: SymbolSettings,
) -> None:
    symbols = SymbolSet(degrade_symbols)
    step = SymbolSettings()
    steps = {"Harris, SURF, 300 words and the vote": step}
    for section, values in recognising:
        changed = {
            key: value for key, value in values if value != getattr(getattr(step, section), key)
        }
        # Each way of describing is a step; the settings of a dictionary or a vote belong together.
        changes = (
            [{key: value} for key, value in changed.items()] if section == "surf" else [changed]
        )
        for change in filter(None, changes):
            listed = ", ".join(f"{key} {shown(value)}" for key, value in change.items())
            steps[f"+ {section}: {listed}"] = step = step.but(**{section: change})
    if len(steps) == 1:
        return
    test = "test source" if (symbols.table["set"] == "test source").any() else "plain"
    planned = [
        (trial.train, trial.tests[test])
        for trial in trials(symbols.table, splits)
        if test in trial.tests
    ]
    rows = {}
    used = np.unique(np.concatenate([part for trial in planned for part in trial]))
    for name, settings in steps.items():
        found, describing = apart(
            map_symbols(
                partial(describe, settings.surf), normalise_symbols, used, settings.surf.clean, name
            )
        )
        jobs = [
            [([found[i] for i in used.searchsorted(part)], symbols.labels[part]) for part in trial]
            for trial in planned
        ]
        rates, deciding = apart(each(partial(rate, settings), jobs, name, size=1))
        rows[name] = {"accuracy": float(np.mean(rates))}, describing + deciding
    write_steps(out, "symbols", rows)


def shown(value: Any) -> str:
    return " and ".join(map(str, value)) if isinstance(value, tuple) else str(value).lower()


def describe(settings: SurfSettings, symbol: Array) -> tuple[Array, float]:
    return timed(partial(map, partial(descriptors_of, settings=settings)), [symbol])[0]


def rate(settings: SymbolSettings, job: list[tuple[list[Array], Array]]) -> tuple[float, float]:
    """The rate, and the milliseconds from a symbol's descriptors to its label."""
    (known, labels), (new, truth) = job
    count = partial(
        count_words,
        dictionary=learn_dictionary(known, settings.dictionary),
        soft=settings.dictionary.soft,
    )
    classifier = LatticeClassifier(**dict(settings.lattice)).fit(count(known), labels)
    start = perf_counter()
    right = classifier.predict(count(new)) == truth
    return 100 * right.mean(), 1000 * (perf_counter() - start) / len(new)
