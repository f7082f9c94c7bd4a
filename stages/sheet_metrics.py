"""The headline metrics of finding symbols on sheets."""

from signsym.experiments.metrics import write_metrics
from signsym.experiments.pipeline.stage import Stage
from signsym.experiments.tables import read_results


def main(stage: Stage) -> None:
    write_metrics(stage.out, "sheets", read_results(*stage.inputs.values()))
