"""The arguments and options that several commands take."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from signsym.config.params import Params
from signsym.config.profiles import assigned, with_profiles

Paths = Annotated[
    list[Path], Argument(help="Images, or folders of them.", metavar="PATH...", readable=False)
]
Profiles = Annotated[
    list[str] | None,
    Option(
        "--profile",
        metavar="PROFILE",
        help="A profile's name, such as best, or FILE.yaml. They stack.",
    ),
]
Assignments = Annotated[
    list[str] | None,
    Option("--set", metavar="KEY=VALUE", help="Any parameter of params.yaml. May be repeated."),
]
Allow = Annotated[
    list[str] | None,
    Option(
        "--allow", metavar="MODULE:FUNCTION", help="A function of yours that the model may run."
    ),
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


def chosen(
    profiles: list[str] | None,
    assignments: list[str] | None,
    language: str | None,
    base: Params | None = None,
) -> Params:
    """The parameters that --profile, --set and --language give."""
    spoken = [f"ocr.language={language}"] if language else []
    return with_profiles(profiles or (), assigned([*(assignments or ()), *spoken]), base)
