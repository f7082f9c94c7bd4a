"""signsym check"""

import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from signsym.cli.console import print_table
from signsym.cli.options import Only, Project, Reports
from signsym.experiments import gate
from signsym.experiments.record import Run, read_record
from signsym.experiments.report import formats

SHOWN = 15


def check(
    project: Project = Path(),
    only: Only = None,
    reports: Reports = Path("reports"),
    markdown: Annotated[
        Path | None,
        Option(metavar="FILE", help="Append the outcome to this file, for a pull request."),
    ] = None,
) -> None:
    only = only or []
    run = Run(project, only)
    folder = reports / run.params.study
    recorded = read_record(folder)
    if recorded["stages"] and not only:  # a part was recorded, so that part is checked
        run = Run(project, recorded["stages"])
    faults = [
        gate.Fault(
            f"stage {name}", "", "out of date", "other parameters, code or data: run dvc repro"
        )
        for name in run.stale
    ]
    faults += gate.other_parameters(recorded["params"], run.params.flat())
    numbers = run.numbers()
    faults += gate.compare(recorded["numbers"], numbers, whole=not only)
    if not numbers:
        faults.append(gate.Fault("numbers", "", "none", "name a stage that reports some"))
    summary = (
        f"{len(faults)} faults"
        if faults
        else f"all {gate.count(numbers):,} numbers are within tolerance"
    )
    summary = f"{'FAILED' if faults else 'Passed'} against {folder}: {summary}"
    if len(faults) > SHOWN:
        summary += f" (the first {SHOWN} are shown)"
    rows = (
        [["what", "recorded", "now", "allowed"], *map(list, faults[:SHOWN])]
        if faults
        else gate.headline(recorded["numbers"], numbers)
    )
    print_table(rows)
    print(summary)
    if markdown:
        with markdown.open("a", encoding="utf-8") as file:
            file.write(f"**{formats.escape_markdown(summary)}**\n\n")
            file.write(formats.markdown(rows, numeric=False) + "\n\n")
    sys.exit(bool(faults))
