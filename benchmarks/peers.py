"""Time the project beside each peer, and write benchmarks/peers.md: make benchmark"""

import os
import platform
import sys
from collections.abc import Callable
from pathlib import Path
from time import perf_counter
from typing import Any

import cv2
from threadpoolctl import threadpool_limits

from benchmarks import races
from signsym.report.formats import markdown

GROUPS = (races.reading, races.background, races.photographs, races.symbols, races.lattices)


def time(function: Callable[[], Any]) -> tuple[Any, float, float]:
    """The result, the first call's seconds, and the least of the calls that fit in 3 s."""
    seconds: list[float] = []
    while sum(seconds) < 3 and len(seconds) < 20:
        start = perf_counter()
        result = function()
        seconds.append(perf_counter() - start)
    return result, seconds[0], min(seconds)


def main(data: Path) -> None:
    rows = [
        [
            "work",
            "peer",
            "ours, first call (ms)",
            "ours (ms)",
            "peer (ms)",
            "times as fast",
            "target",
            "results",
        ]
    ]
    cv2.setNumThreads(1)
    with threadpool_limits(1):
        for race in (race for group in GROUPS for race in group(data)):
            (ours, first, best), (theirs, _, peer) = time(race.ours), time(race.theirs)
            times = [f"{1000 * seconds:,.1f}" for seconds in (first, best, peer)]
            rows.append(
                [
                    race.work,
                    race.peer,
                    *times,
                    f"{peer / best:,.1f}",
                    f"{race.target:g}",
                    race.agree(ours, theirs),
                ]
            )
            print(*rows[-1], sep=" | ", flush=True)
    machine = f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}"
    note = f"Written by `make benchmark` on {machine}. Reading uses every core, the rest one."
    Path(__file__).with_suffix(".md").write_text(
        f"# Speed beside the peers\n\n{note}\n\n{markdown(rows, numeric=False)}\n"
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
