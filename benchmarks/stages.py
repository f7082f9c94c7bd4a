"""Time every stage of some projects, and write benchmarks/stages.md: python -m benchmarks.stages"""

import re
import subprocess
import sys
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Thread
from time import perf_counter, sleep

import psutil

from benchmarks.pages import table, write_page
from signsym.config.params import load_params

COSTS = (
    "A stage's time includes DVC's hashing of its output. Memory is the peak of the summed "
    "resident "
    "sizes of DVC, the stage, its workers and Tesseract, sampled five times a second."
)


@dataclass
class Cost:
    seconds: float = 0
    megabytes: float = 0

    def cells(self) -> list[str]:
        return [f"{self.seconds:,.1f}", f"{self.megabytes:,.0f}"]


def repro(project: Path, *arguments: str) -> dict[str, Cost]:
    """Run `dvc repro`, and give each stage's cost, and last that of the "whole run"."""
    costs: dict[str, Cost] = defaultdict(Cost)
    command = [str(Path(sys.executable).with_name("dvc")), "repro", *arguments]
    stage, start = "DVC's start", perf_counter()
    dvc = psutil.Popen(command, cwd=project, stdout=subprocess.PIPE, text=True)

    def watch() -> None:
        while dvc.poll() is None:
            with suppress(psutil.NoSuchProcess):
                size = sum(p.memory_info().rss for p in (dvc, *dvc.children(recursive=True)))
                costs[stage].megabytes = max(costs[stage].megabytes, size / 1e6)
            sleep(0.2)

    (watcher := Thread(target=watch)).start()
    for line in dvc.stdout:
        if began := re.match(r"Running stage '(\w+)'", line):
            costs[stage].seconds = perf_counter() - start
            print(stage, *costs[stage].cells(), flush=True)
            stage, start = began[1], perf_counter()
    costs[stage].seconds = perf_counter() - start
    watcher.join()
    if dvc.wait():
        sys.exit(f"{stage} failed in {project}")
    seconds, sizes = zip(*((cost.seconds, cost.megabytes) for cost in costs.values()), strict=True)
    return {**costs, "whole run": Cost(sum(seconds), max(sizes))}


def side_by_side(runs: dict[str, dict[str, Cost]]) -> str:
    """A row for each stage of the last run."""
    header = ["stage", *(f"{name} ({unit})" for name in runs for unit in ("s", "MB"))]
    rows = [
        [stage, *(cell for run in runs.values() for cell in _cells(run.get(stage)))]
        for stage in list(runs.values())[-1]
    ]
    return table([header, *rows])


def _cells(cost: Cost | None) -> list[str]:
    return cost.cells() if cost else ["", ""]


def main(projects: list[Path]) -> None:
    runs = {load_params(path / "params.yaml").study: repro(path, "--force") for path in projects}
    note = f"`real` is ICDAR03, FlickrLogos-27 and SESYD; `demo` is generated. {COSTS}"
    write_page("stages", "Every stage", "make benchmark", note, side_by_side(runs))


if __name__ == "__main__":
    main(list(map(Path, sys.argv[1:])))
