"""signsym init"""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from signsym.cli.options import Profiles
from signsym.experiments import project


def init(
    folder: Annotated[Path, Argument(metavar="DIR")],
    profile: Profiles = None,
    data: Annotated[
        Path | None,
        Option(envvar="SIGNSYM_DATA", help="A folder of data sets, linked as data/sets."),
    ] = None,
    update: Annotated[
        bool, Option("--update", help="Replace an earlier project's code and parameters.")
    ] = False,
) -> None:
    project.init(folder, profile or [], data, update)
    print(f"Ready: in {folder}, run {Path(sys.executable).with_name('dvc')} repro", file=sys.stderr)
