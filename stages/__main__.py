"""Run a stage, so that its output appears whole or not at all, and an interrupted one resumes."""

import hashlib
import importlib
import inspect
import shutil
import sys
from pathlib import Path
from typing import Any

from signsym.base import InputError
from signsym.config.params import GROUPS, Params, load_params
from signsym.runtime.startup import start

WORK = Path("work")


def run(name: str) -> None:
    params, stage = load_params(), importlib.import_module(f"stages.{name}")
    out = Path(getattr(stage, "OUT", WORK / name))
    scratch = WORK / ".unfinished" / name
    wanted = [key for key in inspect.signature(stage.main).parameters if key != "out"]
    arguments = {key: argument(key, params) for key in wanted}
    attempt = scratch / fingerprint(arguments)
    for stale in {*scratch.glob("*"), attempt / "out"} - {attempt}:
        shutil.rmtree(stale, ignore_errors=True)
    (attempt / "out").mkdir(parents=True)
    if parallel := sys.modules.get("signsym.runtime.parallel"):
        parallel.keep_checkpoints(attempt)
    stage.main(out=attempt / "out", **arguments)
    if not any((attempt / "out").iterdir()):  # DVC would warn of an empty folder on every run
        (attempt / "out" / "nothing.txt").write_text("Not applicable with these parameters.\n")
    shutil.rmtree(out, ignore_errors=True)
    out.parent.mkdir(parents=True, exist_ok=True)
    (attempt / "out").rename(out)
    shutil.rmtree(scratch)


def argument(name: str, params: Params) -> Any:
    """By its name: a section of the parameters, a group of them, or an earlier stage's folder."""
    if name in GROUPS:
        return params.group(name)
    return getattr(params, name) if name in Params.model_fields else WORK / name


def fingerprint(arguments: dict[str, Any]) -> str:
    """Of all that the stage's work rests on: parameters, inputs, versions and code."""
    folders = [value for value in arguments.values() if isinstance(value, Path)]
    files = [
        path for folder in (WORK / "check_setup", *folders) for path in sorted(folder.rglob("*.*"))
    ]
    files += sorted(
        Path(str(module.__file__))
        for name, module in sys.modules.items()
        if name.startswith(("signsym", "stages"))
    )
    digest = hashlib.sha256(repr(arguments).encode())
    for path in files:
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:16]


if __name__ == "__main__":
    start()
    try:
        run(sys.argv[1])
    except InputError as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit("interrupted: the next run resumes here")
