"""signsym record"""

import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from signsym.cli.options import Only, Project, Reports
from signsym.experiments.record import write_record
from signsym.experiments.run import Run


def record(
    project: Project = Path(),
    only: Only = None,
    reports: Reports = Path("reports"),
    command: Annotated[
        str, Option(help="The command that remakes it, for the report to state.")
    ] = "",
) -> None:
    print(
        f"Recorded in {write_record(Run(project, only or []), reports, command)}", file=sys.stderr
    )
