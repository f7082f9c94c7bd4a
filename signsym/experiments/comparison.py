"""What changed between two runs, and whether by more than chance."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from signsym.experiments.intervals import Interval, interval
from signsym.experiments.metrics import METRIC_TABLES
from signsym.experiments.outcomes import Outcomes
from signsym.experiments.tables import Tables, cells_of

COSTS = ("concepts", "discretisation steps", "calibration_error")  # less is better
SIZES = ("attributes", "points")  # neither is


class Change(NamedTuple):
    metric: str  # as DVC names it
    a: float
    b: float
    difference: Interval  # b - a
    verdict: str  # better, worse, unclear or same


class ImageChange(NamedTuple):
    metric: str
    image: str
    a: float  # its own percentage; for an mAP, the percentage of other classes that its own beats
    b: float


def metrics_of(tables: Tables) -> dict[str, Outcomes]:
    """Under DVC's keys, the headline ones first."""
    cells = sorted(cells_of(tables), key=lambda cell: cell.table != "metrics")
    return {
        column if table == "metrics" else f"{METRIC_TABLES[table]}.{row}.{column}": outcomes
        for table, row, column, outcomes in cells
        if table == "metrics" or table in METRIC_TABLES
    }


def changes(a: dict[str, Outcomes], b: dict[str, Outcomes]) -> Iterator[Change]:
    for metric in (metric for metric in a if metric in b):
        if a[metric].same(b[metric]):
            yield Change(metric, a[metric].value, b[metric].value, Interval(0, 0, 0), "same")
            continue
        # A number from an earlier release has no images behind it.
        paired = bool(a[metric].names[0]) == bool(b[metric].names[0])
        found = (
            interval(b[metric], a[metric])
            if paired
            else Interval(b[metric].value - a[metric].value)
        )
        verdict = "unclear"
        if (found.low > 0 or found.high < 0) and not metric.endswith(SIZES):
            verdict = "better" if (found.value > 0) != metric.endswith(COSTS) else "worse"
        yield Change(metric, a[metric].value, b[metric].value, found, verdict)


def changed_images(metric: str, a: Outcomes, b: Outcomes, count: int) -> list[ImageChange]:
    """Those that moved a metric most."""
    before, after = _by_image(a), _by_image(b)
    moved = [
        (abs(after[name][0] - share) * max(weight, after[name][1]), name)
        for name, (share, weight) in before.items()
        if name and name in after and after[name][0] != share
    ]
    most = sorted(moved, key=lambda item: -item[0])[:count]
    return [ImageChange(metric, name, before[name][0], after[name][0]) for _, name in most]


def _by_image(outcomes: Outcomes) -> dict[str, tuple[float, float]]:
    """Each image's percentage over the repeats, and its weight in the whole."""
    found, wanted = outcomes.found, outcomes.wanted
    if found.ndim == 2:
        own = np.where(wanted, found, -np.inf).max(axis=1, keepdims=True)
        found, wanted = (found < own).sum(axis=1), (~wanted).sum(axis=1)
    sums: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(2))
    for name, *parts in zip(outcomes.names.tolist(), found, wanted, strict=True):
        sums[name] += parts
    return {
        name: (100 * part / whole if whole else 0, whole) for name, (part, whole) in sums.items()
    }
