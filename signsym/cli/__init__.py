"""The command line. Each command is a file here, which is imported only when it is called."""

import sys
from importlib import import_module

import typer

from signsym.runtime.startup import start

COMMANDS = {
    "read": "Read the text in photographs.",
    "train": "Train a classifier, and report its cross-validated score.",
    "predict": "Label images, and say why.",
    "find": "Find and count symbols on whole drawings.",
    "lattice": "Build a concept lattice.",
    "init": "Write a project in which `dvc repro` runs the whole pipeline.",
    "check": "Exit 1 if a run's numbers are not the recorded ones.",
    "record": "Record a run's numbers as the ones to check against.",
    "compare": "Say what changed between two runs, beyond chance.",
    "sweep": "Tabulate and chart the DVC experiments of the present commit.",
    "data": "Download a public data set, or write examples to try.",
}


def main() -> None:
    """Exit 1 if some input failed or a check did, and 2 if the command could not start."""
    start()
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    app = typer.Typer(
        help="Read the text in photographs, classify photographs and symbols, and find symbols.",
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for name, summary in COMMANDS.items():
        called = sys.argv[1:2] == [name]
        command = getattr(import_module(f"signsym.cli.{name}"), name) if called else _listed
        app.command(name, help=summary)(command)
    try:
        app()
    except (ValueError, OSError) as error:
        from signsym.base import InputError
        from signsym.cli.console import complain

        if not isinstance(error, InputError | OSError):
            raise
        complain(error)
        sys.exit(2)


def _listed() -> None:
    """Stands in the help for a command that was not called."""
