"""signsym init"""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from signsym.cli.console import printable
from signsym.cli.options import Assignments, Profiles
from signsym.config.profiles import assigned
from signsym.experiments import project


def init(
    folder: Annotated[Path, Argument(metavar="DIR")],
    profile: Profiles = None,
    assignments: Assignments = None,
    data: Annotated[
        Path | None,
        Option(envvar="SIGNSYM_DATA", help="A folder of data sets, linked as data/sets."),
    ] = None,
    update: Annotated[
        bool,
        Option(
            "--update", help="Give an earlier project today's code. Your parameters and files stay."
        ),
    ] = False,
) -> None:
    for note in project.init(folder, profile or [], data, update, assigned(assignments or [])):
        print(printable(note), file=sys.stderr)
    print(f"Ready: in {folder}, run {Path(sys.executable).with_name('dvc')} repro", file=sys.stderr)
