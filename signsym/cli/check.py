"""signsym check"""

import sys
from collections import Counter
from pathlib import Path
from typing import Annotated

from typer import Option

from signsym.cli.console import print_table, printable
from signsym.cli.options import Only, Project, Reports
from signsym.config.params import load_params
from signsym.experiments import gate
from signsym.experiments.record import Record, read_record
from signsym.experiments.report import formats
from signsym.experiments.run import Run

SHOWN = 25


def check(
    project: Project = Path(),
    only: Only = None,
    reports: Reports = Path("reports"),
    markdown: Annotated[
        Path | None,
        Option(metavar="FILE", help="Append the outcome to this file, for a pull request."),
    ] = None,
    exact: Annotated[
        bool | None,
        Option("--exact/--tolerant", help="Choose the mode, whatever the environment."),
    ] = None,
) -> None:
    study = load_params(project / "params.yaml").study
    recorded = read_record(reports / study)
    run = Run(project, only or recorded.stages)
    now = Record.of(run)
    found = gate.judge(recorded, now, study, exact)
    remedy = "other parameters, code or data: run dvc repro"
    faults = [gate.Fault(f"stage {name}", "", "out of date", remedy) for name in run.stale]
    if not found.guarded and not found.faults:
        faults.append(gate.Fault("guarded numbers", "", "none", "name a stage that reports some"))
    faults += found.faults
    rows = [gate.Fault._fields, *faults[:SHOWN]] if faults else headlines(recorded, now)
    outcome = f"{len(faults):,} faults" if faults else f"{found.guarded:,} numbers hold"
    lines = [
        f"{'FAILED' if faults else 'Passed'} against {reports / study}: {outcome}"
        + (f" (the first {SHOWN} are shown)" if len(faults) > SHOWN else ""),
        f"Mode: tolerant, as the environment is not the record's ({', '.join(found.differences)})"
        if found.differences
        else "Mode: exact, in which any change fails",
    ]
    if found.unguarded:
        tables = Counter(table for table, _, _ in found.unguarded)
        lines.append(
            f"Unguarded, being too unstable: {', '.join(f'{n} of {t}' for t, n in tables.items())}"
        )
    print_table(rows)
    print(*map(printable, lines), sep="\n")
    if markdown:
        summary, *notes = map(formats.escape_markdown, lines)
        parts = [f"**{summary}**", *notes, formats.markdown(rows, numeric=False)]
        if found.unguarded:
            listed = formats.markdown([("table", "row", "column"), *found.unguarded], numeric=False)
            parts.append(f"<details><summary>Unguarded</summary>\n\n{listed}\n\n</details>")
        with markdown.open("a", encoding="utf-8") as file:
            file.write("\n\n".join(parts) + "\n\n")
    sys.exit(bool(faults))


def headlines(recorded: Record, now: Record) -> formats.Rows:
    old, new = gate.flat(recorded.numbers), gate.flat(now.numbers)
    keys = [key for key in new if key[0] == "metrics" and key in old]
    return [("what", "recorded", "now"), *((k[2], f"{old[k]:g}", f"{new[k]:g}") for k in keys)]
