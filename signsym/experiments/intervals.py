"""How far a number, or the difference between two, could be from chance.

The images' part is a jackknife that leaves out one group at a time from both runs, so that
duplicates and copies of a drawing go together. To it is added what the repeats vary by beyond
that, which is the part of the seeds: A. Cameron, J. Gelbach, D. Miller, "Robust inference with
multiway clustering", JBES 29(2), 2011. One more outcome is allowed to have turned, or a run
without an error would seem certain. The interval is Student's, by Satterthwaite's rule.
"""

import warnings
from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

from signsym.base import Array
from signsym.experiments.outcomes import Outcomes

BLOCKS = 100  # more groups than this are left out several at a time


class Interval(NamedTuple):
    """Without several groups or repeats, nothing bounds it."""

    value: float
    low: float = -np.inf
    high: float = np.inf

    @property
    def bounded(self) -> bool:
        return self.low > -np.inf

    def __str__(self) -> str:
        digits = 0 if abs(self.value) > 999 else 1 if abs(self.value) >= 1 else 2
        value, low, high = (f"{number:,.{digits}f}" for number in self)
        return f"{value} ({low} to {high})" if self.bounded else value


def interval(outcomes: Outcomes, minus: Outcomes | None = None, level: float = 0.95) -> Interval:
    """The interval of a number; or with `minus`, the paired one of a difference.

    >>> names = np.arange(100)
    >>> print(interval(Outcomes.of(names, names, names < 80)))
    80.0 (71.8 to 88.2)
    """
    runs = [outcomes] if minus is None else [outcomes, minus]
    groups = np.unique(np.concatenate([run.groups for run in runs]))
    blocks = np.random.default_rng(0).permutation(len(groups)) % BLOCKS
    # For each run: its repeats' values on everything, then with each block left out.
    values = [
        sign
        * run.by_repeat(blocks[groups.searchsorted(run.groups)] != np.c_[-1 : blocks.max() + 1])
        for sign, run in zip((1, -1), runs, strict=False)
    ]
    value = outcomes.value - (minus.value if minus else 0)
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # of empty repeats
        parts = [_jackknife(np.sum([np.nanmean(run[1:], axis=1) for run in values], axis=0))]
        paired = len({run.shape for run in values}) == 1
        parts += [_beyond_images(run) for run in ([np.sum(values, axis=0)] if paired else values)]
    parts = [(variance, freedom) for variance, freedom in parts if freedom > 0]
    if not parts:
        return Interval(value)
    parts.append((max(map(_grain, runs)) ** 2, len(groups)))
    total = sum(variance for variance, _ in parts)
    if total < 1e-18:
        return Interval(value, value, value)
    freedom = total**2 / sum(variance**2 / freedom for variance, freedom in parts)
    reach = float(stdtrit(freedom, (1 + level) / 2) * np.sqrt(total))
    if minus is None and outcomes.names[0]:  # a percentage
        return Interval(value, max(value - reach, 0), min(value + reach, 100))
    return Interval(value, value - reach, value + reach)


def _grain(outcomes: Outcomes) -> float:
    """About the points that one outcome is worth: a symbol, a character, a photograph's class."""
    if not outcomes.names[0]:
        return 0
    images = len(set(outcomes.names))
    wanted = outcomes.wanted.sum() * images / len(outcomes.names)
    return 100 / max(wanted, images if outcomes.wanted.ndim == 1 else 1)


def _jackknife(left_out: Array) -> tuple[float, int]:
    """A variance, and its degrees of freedom."""
    known = left_out[~np.isnan(left_out)]
    return (len(known) - 1) * float(known.var()) if len(known) else 0.0, len(known) - 1


def _beyond_images(values: Array) -> tuple[float, int]:
    """The variance of the repeats' mean, less what the choice of their images explains."""
    repeats = values[:, ~np.isnan(values[0])].T
    if len(repeats) < 2:
        return 0.0, 0
    explained = np.mean([_jackknife(repeat[1:])[0] for repeat in repeats])
    return max(0.0, float(repeats[:, 0].var(ddof=1) - explained)) / len(repeats), len(repeats) - 1
