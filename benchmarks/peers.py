"""Time the project beside each peer, and write benchmarks/peers.md: make benchmark"""

import sys
from collections.abc import Callable
from pathlib import Path
from time import perf_counter
from typing import Any

import cv2
from threadpoolctl import threadpool_limits

from benchmarks import races
from benchmarks.pages import write_page
from signsym.experiments.report.formats import markdown

GROUPS = (races.reading, races.background, races.photographs, races.symbols, races.lattices)
COLUMNS = ["work", "peer", "ours (ms)", "peer (ms)", "times as fast", "target", "results"]


def time(function: Callable[[], Any]) -> tuple[Any, float]:
    """The result, and the least seconds of two calls, or of as many as fit in 3 s."""
    seconds: list[float] = []
    while len(seconds) < 2 or (sum(seconds) < 3 and len(seconds) < 50):
        start = perf_counter()
        result = function()
        seconds.append(perf_counter() - start)
    return result, min(seconds)


def main(data: Path) -> None:
    rows = [COLUMNS]
    cv2.setNumThreads(1)
    with threadpool_limits(1):
        for race in (race for group in GROUPS for race in group(data)):
            (ours, our_time), (theirs, their_time) = time(race.ours), time(race.theirs)
            times = [f"{1000 * seconds:,.1f}" for seconds in (our_time, their_time)]
            lead = their_time / our_time
            verdict = f"{race.target:g}" + ", missed" * (lead < race.target)
            agreement = race.agree(ours, theirs)
            rows.append([race.work, race.peer, *times, f"{lead:,.1f}", verdict, agreement])
            print(*rows[-1], sep=" | ", flush=True)
    note = "Each time is the best of several calls. Reading uses every core, the rest one."
    write_page(
        "peers", "Speed beside the peers", "make benchmark", note, markdown(rows, numeric=False)
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
