"""A run's numbers as they are recorded in reports/<study>, with what they were made from."""

import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from signsym.base import InputError
from signsym.config.params import load_params
from signsym.experiments.report.results import Results
from signsym.io.packs import read_json, write_json

FORMAT = 1
SETUP = "check_setup"  # always counts as changed


class Run:
    """A project's workspace, or with `only` the part of it that leads to some stages."""

    def __init__(self, project: Path, only: Sequence[str] = ()) -> None:
        from dvc.repo import Repo
        from dvc.repo.graph import collect_pipeline

        if not (project / "dvc.yaml").is_file():
            raise InputError(f"{project} is not a signsym project: it has no dvc.yaml")
        self.project = project
        self.only = list(only)
        self.params = load_params(project / "params.yaml")
        # Data or a library may have changed since the run; DVC learns of that through this stage.
        setup = subprocess.run(
            ["sh", "run", SETUP], cwd=project, capture_output=True, text=True, check=False
        )
        if setup.returncode:
            raise InputError(setup.stderr.strip().removeprefix("error: "))
        with Repo(str(project)) as repo:
            known = {stage.name: stage for stage in repo.index.stages if hasattr(stage, "name")}
            if unknown := set(only) - set(known):
                raise InputError(f"there is no stage {min(unknown)!r}: dvc stage list names them")
            graph = repo.index.graph
            stages = {
                s.name: s for name in only or known for s in collect_pipeline(known[name], graph)
            }
            with repo.lock:
                self.stale = [
                    name
                    for name in known
                    if name in stages and name not in (SETUP, "report") and stages[name].changed()
                ]
            self.folders = {
                name: Path(known[name].outs[0].fs_path)
                for name in known
                if name in stages and name not in ("report", "generate_demo")
            }

    def results(self) -> Results:
        return Results.gather(folder for folder in self.folders.values() if folder.is_dir())

    def numbers(self) -> dict[str, dict[str, dict[str, float]]]:
        """Every reported number but the timings, by table, row and column."""
        found = {
            name: {label: row.dropna().to_dict() for label, row in table.iterrows()}
            for name, table in self.results().tables.items()
            if not name.startswith("timing_")
        }
        metrics = {
            path.parent.name: read_json(path) for path in self.folders.values() if path.is_file()
        }
        return found | ({"metrics": metrics} if metrics else {})


def record(run: Run, reports: Path) -> Path:
    """Publish a run's numbers, tables and charts. Galleries stay out, as they show the data."""
    from signsym.experiments.report.page import write_report

    if run.stale:
        raise InputError(f"the stage {run.stale[0]} is not up to date: run dvc repro first")
    target, results = reports / run.params.study, run.results()
    if target.exists() and not (target / "record.json").is_file():
        raise InputError(
            f"{target} holds something other than a record: move it, or change study in params.yaml"
        )
    reports.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=reports, prefix=".partial-") as scratch:
        folder = Path(scratch)
        write_report(
            folder,
            results,
            run.params.study,
            run.params.changes(),
            " ".join(["dvc repro", *run.only]),
            private=False,
        )
        facts = {
            "format": FORMAT,
            "stages": run.only,
            "datasets": results.datasets,
            "versions": results.versions,
            "params": run.params.flat(),
        }
        write_json(folder / "record.json", facts | {"numbers": run.numbers()})
        target.mkdir(exist_ok=True)
        for part in folder.iterdir():  # whatever else the user keeps there stays
            shutil.rmtree(target / part.name, ignore_errors=True)
            part.replace(target / part.name)
    return target


def read_record(folder: Path) -> dict[str, Any]:
    path = folder / "record.json"
    try:
        recorded = read_json(path)
        newer = recorded["format"] > FORMAT
    except FileNotFoundError as error:
        raise InputError(f"nothing is recorded in {folder}: run signsym record") from error
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{path} is damaged: restore it from git") from error
    if newer:
        raise InputError(f"{path} is from a newer signsym: upgrade to read it")
    return recorded
