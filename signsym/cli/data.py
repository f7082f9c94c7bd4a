"""signsym data"""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from signsym.datasets.downloads import get


class Action(StrEnum):
    get = "get"


def data(
    action: Action,
    name: Annotated[str, Argument(help="icdar03, flickr27, sesyd-models or context.")],
    to: Annotated[
        Path, Option(envvar="SIGNSYM_DATA", metavar="DIR", help="The folder of data sets.")
    ] = Path("data/sets"),
) -> None:
    print(f"{name} is in {get(name, to)}", file=sys.stderr)
