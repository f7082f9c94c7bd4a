"""Which samples train and which are tested, in each repeat."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from signsym.base import Array
from signsym.config.symbols import SplitSettings
from signsym.learning.folds import assign_folds


class Trial(NamedTuple):
    """One training set, and by name each set of samples that it is tested on."""

    repeat: int
    train: Array
    tests: dict[str, Array]


def trials(samples: pd.DataFrame, settings: SplitSettings) -> list[Trial]:
    """Positions in a table of samples (label, set, level, group).

    Occluded samples are tested on what the plain ones taught, and the test source on the turned
    ones where there are any. The set "legend" only trains.
    """
    sets = {name: np.flatnonzero(samples["set"] == name) for name in samples["set"].unique()}
    sources = [name for name in ("legend", "plain", "turned") if name in sets]
    found = []
    for repeat in range(settings.repeats):
        for source in sources:
            trains = _trains(samples.iloc[sets[source]], settings, repeat)
            tests = {source: sets[source][~trains]} if not trains.all() else {}
            for name in (name for name in sets if name not in sources):
                if source == (sources[-1] if name == "test source" else "plain"):
                    tests[name] = sets[name]
            found.append(Trial(repeat, sets[source][trains], tests))
    return found


def _trains(rows: pd.DataFrame, settings: SplitSettings, repeat: int) -> Array:
    """Of degraded samples, so many of each class and level. Of real ones, two folds in three."""
    if (rows["set"] == "legend").all():
        return np.ones(len(rows), bool)
    if rows["level"].any():
        lots = pd.Series(
            np.random.default_rng((settings.seed, repeat)).random(len(rows)), rows.index
        )
        return lots.groupby([rows["label"], rows["level"]]).rank().to_numpy() <= settings.train
    labels, groups = rows["label"].to_numpy(str), rows["group"].to_numpy(str)
    only = rows.groupby("label")["group"].transform("nunique").to_numpy() == 1
    return only | (assign_folds(labels, groups, 3, settings.seed + repeat // 3) != repeat % 3)
