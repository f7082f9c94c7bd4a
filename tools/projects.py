"""Scratch copies of the recorded studies, for the tools that put the gate to the test."""

import os
import subprocess
import sys
from pathlib import Path

from signsym.experiments.project import init

ROOT = Path(__file__).parent.parent
BIN = Path(sys.executable).parent


def scratch_project(study: str, folder: Path) -> Path:
    data = Path(os.environ["SIGNSYM_DATA"])
    init(folder, [] if study == "demo" else study.split("-"), data)
    return folder


def dvc(project: Path, *arguments: str | Path) -> None:
    subprocess.run([BIN / "dvc", *arguments, "--quiet"], cwd=project, check=True)
