"""The command line. Each command imports what it needs, so that --help answers at once."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from signsym.startup import start

app = typer.Typer(
    help=(
        "Read the text in photographs, classify photographs and symbols, and build concept "
        "lattices."
    ),
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
data_app = typer.Typer(help="Public data sets.", no_args_is_help=True)
app.add_typer(data_app, name="data")

Paths = Annotated[
    list[Path], Argument(help="Images, or folders of them.", metavar="PATH...", readable=False)
]
Profiles = Annotated[
    list[str] | None, Option("--profile", help="A set of parameters, such as best. Several stack.")
]
Json = Annotated[bool, Option("--json", help="Print JSON Lines.")]
Force = Annotated[bool, Option("--force", help="Overwrite files that exist.")]
Language = Annotated[
    str | None, Option("--language", "--lang", "-l", help="Tesseract's languages, such as eng+deu.")
]
Project = Annotated[Path, Argument(help="The project whose results to take.")]
Only = Annotated[
    list[str] | None,
    Option("--only", metavar="STAGE", help="Only this stage and those before it. May be repeated."),
]
Reports = Annotated[Path, Option(help="Where the records are, each under its study's name.")]


class Kind(StrEnum):
    photos = "photos"
    symbols = "symbols"


@app.command()
def read(
    paths: Paths,
    json: Json = False,
    language: Language = None,
    profile: Profiles = None,
    save: Annotated[
        Path | None,
        Option(
            metavar="DIR", help="Save each image without its background, and with its words drawn."
        ),
    ] = None,
    seeds: Annotated[
        Path | None,
        Option(
            metavar="MODEL",
            help="A project's work/train_forest/default.model, in place of the packaged one.",
        ),
    ] = None,
    force: Force = False,
) -> None:
    """Read the text in photographs."""
    from signsym.commands.read import read

    read(paths, json, language, profile or [], save, seeds, force)


@app.command()
def train(
    kind: Kind,
    folder: Annotated[
        Path,
        Argument(
            metavar="DIR",
            help=(
                "Class folders, or images with labels.csv. For symbols, also one ideal drawing "
                "a class."
            ),
        ),
    ],
    output: Annotated[
        Path, Option("--output", "-o", metavar="MODEL", help="The model file to write.")
    ],
    language: Language = None,
    profile: Profiles = None,
    force: Force = False,
) -> None:
    """Train a classifier, and report its cross-validated score."""
    from signsym.commands.train import train

    train(kind.value, folder, output, language, profile or [], force)


@app.command()
def predict(
    model: Annotated[Path, Argument(help="A file from signsym train.")],
    paths: Paths,
    json: Json = False,
    csv: Annotated[bool, Option("--csv", help="Print CSV.")] = False,
    save: Annotated[
        Path | None,
        Option(metavar="DIR", help="For symbols: save each with the parts that decided marked."),
    ] = None,
    force: Force = False,
) -> None:
    """Label images, and say why."""
    from signsym.commands.predict import predict

    predict(model, paths, json, csv, save, force)


@app.command()
def lattice(
    file: Annotated[Path, Argument(help="A formal context: Burmeister .cxt, or CSV.")],
    json: Json = False,
    min_support: Annotated[
        int, Option(min=0, help="Keep the concepts with at least this many objects.")
    ] = 0,
    concepts: Annotated[bool, Option("--concepts", help="List the concepts.")] = False,
    rules: Annotated[
        float | None,
        Option(
            min=0,
            max=1,
            metavar="CONFIDENCE",
            help="List the association rules that are at least this sure.",
        ),
    ] = None,
    draw: Annotated[
        Path | None, Option(metavar="IMAGE", help="Draw the Hasse diagram, as .png, .svg or .pdf.")
    ] = None,
    force: Force = False,
) -> None:
    """Build a concept lattice."""
    from signsym.commands.lattice import lattice

    lattice(file, json, min_support, concepts, rules, draw, force)


@app.command()
def init(
    folder: Annotated[Path, Argument(metavar="DIR")],
    profile: Profiles = None,
    data: Annotated[
        Path | None,
        Option(envvar="SIGNSYM_DATA", help="A folder of data sets, linked as data/sets."),
    ] = None,
    update: Annotated[
        bool,
        Option(
            "--update", help="Replace an earlier project's code and parameters. Its cache stays."
        ),
    ] = False,
) -> None:
    """Write a project in which `dvc repro` runs the whole pipeline."""
    from signsym.project import init

    init(folder, profile or [], data, update)
    print(f"Ready: in {folder}, run {Path(sys.executable).with_name('dvc')} repro", file=sys.stderr)


@app.command()
def check(
    project: Project = Path(),
    only: Only = None,
    reports: Reports = Path("reports"),
    markdown: Annotated[
        Path | None,
        Option(metavar="FILE", help="Append the outcome to this file, for a pull request."),
    ] = None,
) -> None:
    """Compare a run's numbers with the recorded ones; exit 1 if one has moved."""
    from signsym.commands.check import check

    check(project, only or [], reports, markdown)


@app.command()
def record(
    project: Project = Path(), only: Only = None, reports: Reports = Path("reports")
) -> None:
    """Record a run's numbers, tables and charts as the ones to check against."""
    from signsym.record import Run, record

    print(f"Recorded in {record(Run(project, only or []), reports)}", file=sys.stderr)


@data_app.command()
def get(
    name: Annotated[str, Argument(help="icdar03, flickr27, sesyd-models or context.")],
    to: Annotated[
        Path, Option(envvar="SIGNSYM_DATA", metavar="DIR", help="The folder of data sets.")
    ] = Path("data/sets"),
) -> None:
    """Download, verify and unpack a data set."""
    from signsym.datasets.downloads import get

    print(f"{name} is in {get(name, to)}", file=sys.stderr)


def main() -> None:
    """Exit 1 if some input failed or a check did, and 2 if the command could not start."""
    start()
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        app()
    except (ValueError, OSError) as error:
        from signsym.base import InputError
        from signsym.commands.console import complain

        if not isinstance(error, InputError | OSError):
            raise
        complain(error)
        sys.exit(2)
