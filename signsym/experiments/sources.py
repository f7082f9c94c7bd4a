"""A run's metrics, from a project, a record, a git revision or a DVC experiment."""

import io
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from ruamel.yaml import YAML

from signsym.base import InputError
from signsym.config.params import migrate, validate
from signsym.experiments.comparison import metrics_of
from signsym.experiments.metrics import HEADLINES, PAPER_TABLES
from signsym.experiments.outcomes import Outcomes
from signsym.experiments.pipeline.stage import outdated_metrics
from signsym.experiments.record import plain_tables, read_record
from signsym.experiments.run import refresh
from signsym.experiments.tables import read_tables


class Metrics(NamedTuple):
    outcomes: dict[str, Outcomes]  # under DVC's keys
    params: dict[str, Any]


def load_metrics(source: str, project: Path) -> Metrics:
    """A folder, "workspace", or the name of a revision or an experiment of `project`."""
    folder = project if source == "workspace" else Path(source.removesuffix("record.json"))
    if (folder / "record.json").is_file():
        record = read_record(folder)
        return Metrics(metrics_of(record.outcomes), record.params)
    if not (folder / "dvc.yaml").is_file():
        return _of_revision(source, project)
    outdated = []
    if (folder / "stages" / "take_fingerprints.py").is_file():
        refresh(folder)
        outdated = outdated_metrics(folder, folder / "work" / "take_fingerprints")

    def read(name: str) -> bytes | None:
        present = (folder / name).is_file() and Path(name).parent not in outdated
        return (folder / name).read_bytes() if present else None

    return _from_files(read, source)


def _of_revision(name: str, project: Path) -> Metrics:
    from dvc.exceptions import DvcException
    from dvc.repo import Repo
    from dvc.scm import resolve_rev

    try:
        with Repo(str(project)) as repo:
            files = repo.scm.get_fs(resolve_rev(repo.scm, name))
            root = Path("/", Path(repo.root_dir).relative_to(repo.scm.root_dir))

            def read(file: str) -> bytes | None:
                path = (root / file).as_posix()
                return files.cat_file(path) if files.isfile(path) else None

            return _from_files(read, name)
    except DvcException as error:
        raise InputError(
            f"{name} is not a project or a record, nor a revision or an experiment of "
            f"{project.resolve().name}"
        ) from error


def _from_files(read: Callable[[str], bytes | None], source: str) -> Metrics:
    found: dict[str, Outcomes] = {}
    for group in {**HEADLINES, **PAPER_TABLES}:
        if outcomes := read(f"metrics/{group}/outcomes.zip"):
            found |= metrics_of(read_tables(io.BytesIO(outcomes)))
        elif numbers := read(f"metrics/{group}/metrics.json"):  # all that an earlier release has
            found |= metrics_of(plain_tables({"metrics": {group: json.loads(numbers)}}))
    params = validate(migrate(YAML(typ="safe").load(read("params.yaml") or b"{}")), source)
    return Metrics(dict(sorted(found.items(), key=lambda item: "." in item[0])), params.flat())
