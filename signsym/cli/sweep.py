"""signsym sweep"""

from pathlib import Path
from typing import Annotated

from typer import Option

from signsym.base import InputError
from signsym.cli.console import print_table, vacant
from signsym.cli.options import Force, Project
from signsym.experiments.intervals import interval
from signsym.experiments.sweep import draw_sweep, load_sweep, moved, varied
from signsym.experiments.tables import rounded
from signsym.io.files import replacing
from signsym.io.tables import csv_text


def sweep(
    project: Project = Path(),
    metrics: Annotated[
        list[str] | None,
        Option("--metric", help="DVC's key. By default, the headline ones that moved."),
    ] = None,
    chart: Annotated[
        Path | None, Option(metavar="IMAGE", help="Draw it, as .png, .svg or .pdf.")
    ] = None,
    as_csv: Annotated[bool, Option("--csv", help="Print CSV.")] = False,
    force: Force = False,
) -> None:
    if chart and vacant(chart, force).suffix.lower() not in (".png", ".svg", ".pdf"):
        raise InputError(f"{chart} should end in .png, .svg or .pdf")
    runs = load_sweep(project)
    keys, metrics = varied(runs), metrics or moved(runs)
    if unknown := set(metrics).difference(*(run.outcomes for run in runs.values())):
        raise InputError(
            f"no experiment has the metric {min(unknown)}: dvc metrics show names them"
        )
    rows: list[list[object]] = [["experiment", *keys, *metrics]]
    for name, run in runs.items():
        cells = (run.outcomes.get(metric) for metric in metrics)
        shown = ("" if not c else rounded(c.value) if as_csv else interval(c) for c in cells)
        rows.append([name, *(run.params[key] for key in keys), *shown])
    if as_csv:
        print(csv_text(rows), end="")
    else:
        print_table(rows)
    if chart:
        with replacing(chart) as partial:
            draw_sweep(runs, metrics, partial)
