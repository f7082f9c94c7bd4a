"""Write a DVC project that runs the pipeline, with its own copy of the library."""

import io
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from ruamel.yaml import YAML

from signsym.base import InputError
from signsym.config.params import PACKAGE, PIPELINE, read_yaml, validate
from signsym.config.profiles import overlay
from signsym.io.files import write_whole

COPIED = ("dvc.yaml", "run", ".dvcignore", ".gitattributes")
GITIGNORE = "/work\n/data/\n/reports/latest/\n/.python\n__pycache__/\n"
DVC_CONFIG = """\
[core]
    analytics = false
    check_update = false
[cache]
    type = "reflink,hardlink,copy"
"""


def init(
    folder: Path, profiles: Sequence[str] = (), data: Path | None = None, update: bool = False
) -> None:
    """With `update`, an earlier project gets today's code and parameters, and keeps its cache."""
    values = overlay(read_yaml(PIPELINE / "params.yaml", comments=True), profiles)
    validate(values, "params.yaml")
    earlier = (folder / "stages" / "check_setup.py").is_file() and (folder / ".dvc").is_dir()
    if folder.resolve() == PIPELINE.resolve():
        raise InputError(
            f"{folder} is the project that this signsym runs from: choose another folder"
        )
    if folder.exists() and not (update and earlier) and (folder.is_file() or any(folder.iterdir())):
        remedy = "--update replaces its code and parameters" if earlier else "choose a new folder"
        raise InputError(f"{folder} is not empty: {remedy}")
    if data and not data.is_dir():
        raise InputError(f"the data folder {data} does not exist")
    if not shutil.which("git"):
        raise InputError("DVC needs git, which is not installed: run sudo apt-get install git")

    for source, name in (
        (PACKAGE, "signsym"),
        (PIPELINE / "stages", "stages"),
        (PIPELINE / "profiles", "profiles"),
    ):
        shutil.rmtree(folder / name, ignore_errors=True)
        # numba's caches go along, so that a new project compiles nothing twice.
        shutil.copytree(source, folder / name, ignore=shutil.ignore_patterns("pipeline", "*.pyc"))
    for name in COPIED:
        shutil.copyfile(PIPELINE / name, folder / name)
    text, writer = io.StringIO(), YAML()
    writer.width = 200
    writer.dump(values, text)
    write_whole(folder / "params.yaml", text.getvalue())
    write_whole(folder / ".python", sys.executable)
    if data:
        _link(folder / "data" / "sets", data)
    if not earlier:
        _start_repository(folder)


def _link(link: Path, target: Path) -> None:
    if link.exists() and not link.is_symlink():
        raise InputError(f"{link} holds data of its own: move it away, or leave out --data")
    link.parent.mkdir(exist_ok=True)
    link.unlink(missing_ok=True)
    link.symlink_to(os.path.relpath(target.resolve(), link.parent.resolve()))


def _start_repository(folder: Path) -> None:
    """Experiments and `dvc metrics diff` need a first commit to start from."""
    write_whole(folder / ".gitignore", GITIGNORE)
    write_whole(folder / ".dvc" / "config", DVC_CONFIG)
    write_whole(folder / ".dvc" / ".gitignore", "/config.local\n/tmp\n/cache\n")

    def git(*arguments: str, check: bool = True) -> bytes:
        return subprocess.run(
            ["git", "-C", folder, *arguments], check=check, capture_output=True
        ).stdout

    git("init")
    for key, value in (("user.name", "signsym"), ("user.email", "signsym@localhost")):
        if not git("config", key, check=False):  # DVC cannot save an experiment without them
            git("config", key, value)
    git("add", ".")
    git("commit", "--no-gpg-sign", "--no-verify", "--message", "Start a signsym project")
