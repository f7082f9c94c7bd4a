"""Which samples train and which are tested, in each repeat."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from signsym.base import Array
from signsym.config.symbols import SplitSettings
from signsym.learning.folds import assign_folds


class Trial(NamedTuple):
    """One training set, and by name each set of samples that it is tested on."""

    train: Array
    tests: dict[str, Array]


def trials(samples: pd.DataFrame, settings: SplitSettings) -> list[Trial]:
    """Positions in a table of samples (label, set, level, group).

    Of degraded samples, `train` of each class and degradation train. Real drawings are cut into
    three folds, each tested in turn. Occluded samples are tested on what the plain ones taught,
    and the test source on the turned ones where there are any.
    """
    sets = {name: np.flatnonzero(samples["set"] == name) for name in samples["set"].unique()}
    sources = [name for name in ("plain", "turned") if name in sets]
    found = []
    for repeat, source in (
        (repeat, source) for repeat in range(settings.repeats) for source in sources
    ):
        rows = samples.iloc[sets[source]]
        if rows["level"].any():
            lots = pd.Series(
                np.random.default_rng((settings.seed, repeat)).random(len(rows)), rows.index
            )
            trains = (
                lots.groupby([rows["label"], rows["level"]]).rank().to_numpy() <= settings.train
            )
        else:
            trains = (
                assign_folds(
                    rows["label"].to_numpy(str),
                    rows["group"].to_numpy(str),
                    3,
                    settings.seed + repeat // 3,
                )
                != repeat % 3
            )
        others = {
            name: members
            for name, members in sets.items()
            if name not in sources and source == (sources[-1] if name == "test source" else "plain")
        }
        found.append(Trial(sets[source][trains], {source: sets[source][~trains], **others}))
    return found
