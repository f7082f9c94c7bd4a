"""Every table and figure, ours beside the papers', and a verdict on each claim."""

from signsym.config.params import load_params
from signsym.experiments.pipeline.stage import Stage
from signsym.experiments.report.page import write_report
from signsym.experiments.report.results import Results


def main(stage: Stage) -> None:
    write_report(stage.out, Results.gather(stage.inputs, load_params()), "dvc repro")
