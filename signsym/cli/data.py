"""signsym data"""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from signsym.datasets.downloads import get


class Action(StrEnum):
    get = "get"
    examples = "examples"


def data(
    action: Action,
    name: Annotated[
        str,
        Argument(
            help="To get: icdar03, flickr27, sesyd-models or context. For examples: a new folder."
        ),
    ],
    to: Annotated[
        Path, Option(envvar="SIGNSYM_DATA", metavar="DIR", help="The folder of data sets.")
    ] = Path("data/sets"),
) -> None:
    if action == Action.get:
        print(f"{name} is in {get(name, to)}", file=sys.stderr)
        return
    from signsym.datasets.examples import write_examples

    write_examples(Path(name))
    print(f"Wrote generated examples to {name}", file=sys.stderr)
