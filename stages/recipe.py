"""What the three recipe stages share: timing per-image work, and their rows of the one table."""

from collections.abc import Callable, Iterable
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np

from signsym.experiments.tables import write_table


def timed(
    function: Callable[[list[Any]], Iterable[Any]], batch: list[Any]
) -> list[tuple[Any, float]]:
    """Each result, with its share of the batch's milliseconds."""
    start = perf_counter()
    results = list(function(batch))
    return [(result, 1000 * (perf_counter() - start) / len(batch)) for result in results]


def apart(results: Iterable[tuple[Any, float]]) -> tuple[list[Any], float]:
    """The results, and the median time, which leaves out the loading of models."""
    values, times = zip(*results, strict=True)
    return list(values), float(np.median(times))


def write_steps(out: Path, name: str, steps: dict[str, tuple[dict[str, float], float]]) -> None:
    write_table(out, f"recipe_{name}", {step: row for step, (row, _) in steps.items()}, "step")
    write_table(
        out,
        f"timing_recipe_{name}",
        {step: {"ms an image": ms} for step, (_, ms) in steps.items()},
        "step",
    )
