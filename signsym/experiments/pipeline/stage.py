"""What a stage may use: the inputs and the parameters that dvc.yaml lists for it."""

import hashlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from signsym.config.params import Params, read_yaml

WORK = Path("work")


def declared(project: Path = Path()) -> dict[str, dict[str, Any]]:
    """The entry in dvc.yaml of each stage that the launcher runs."""
    stages = read_yaml(project / "dvc.yaml")["stages"]
    return {name: entry for name, entry in stages.items() if entry.get("cmd") == f"sh run {name}"}


def inputs_of(entry: dict[str, Any]) -> list[str]:
    """The earlier stages whose outputs it takes."""
    return [Path(dep).name for dep in entry.get("deps", ()) if Path(dep).parent == WORK]


def outdated_metrics(project: Path, fingerprints: Path) -> list[Path]:
    """The folders of metrics that were made from other parameters, code or data than today's."""
    lock = project / "dvc.lock"
    locked, folders = read_yaml(lock)["stages"] if lock.is_file() else {}, []
    for name, entry in declared(project).items():
        now = hashlib.md5((fingerprints / f"{name}.json").read_bytes()).hexdigest()
        then = [dep.get("md5") for dep in locked.get(name, {}).get("deps", ())]
        if "metrics" in entry and now not in then:
            folders.append(Path(*entry["metrics"][0]).parent)
    return folders


@dataclass(frozen=True)
class Stage:
    """Anything else is an error, since DVC would not rerun the stage when it changed."""

    params: Params
    inputs: dict[str, Path]  # by the name of the stage that made each
    out: Path  # an empty folder to fill
