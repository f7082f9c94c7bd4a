"""The metrics of classifying photographs: mean average precision, and Fig. 5 by class."""

from signsym.experiments.metrics import write_metrics
from signsym.experiments.pipeline.stage import Stage
from signsym.experiments.tables import read_results


def main(stage: Stage) -> None:
    write_metrics(stage.out, "photos", read_results(*stage.inputs.values()))
