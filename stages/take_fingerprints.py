"""Note the code, programs and data of each stage, and empty the metrics that they outdate.

Otherwise a run of only some stages would show the other metrics as if they were its own.
"""

from pathlib import Path

from signsym.experiments.metrics import write_metrics
from signsym.experiments.pipeline.stage import Stage, outdated_metrics
from signsym.experiments.pipeline.states import write_fingerprints


def main(stage: Stage) -> None:
    write_fingerprints(stage.out)
    for folder in filter(Path.is_dir, outdated_metrics(Path(), stage.out)):
        write_metrics(folder, folder.name, {})
