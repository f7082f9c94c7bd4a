"""signsym record"""

import sys
from pathlib import Path

from signsym.cli.options import Only, Project, Reports
from signsym.experiments.record import Run
from signsym.experiments.record import record as write_record


def record(
    project: Project = Path(), only: Only = None, reports: Reports = Path("reports")
) -> None:
    print(f"Recorded in {write_record(Run(project, only or []), reports)}", file=sys.stderr)
