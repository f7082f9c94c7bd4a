"""A project's workspace: its results, and whether they are from its present code and data."""

import subprocess
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from signsym.base import InputError
from signsym.config.params import load_params
from signsym.experiments.metrics import HEADLINES, headline_of
from signsym.experiments.report.results import Results

WITHOUT_RESULTS = ("check_setup", "take_fingerprints", "report")


def refresh(project: Path) -> None:
    """Let DVC know of the changes that it cannot see, such as another Tesseract on the PATH."""
    if not (project / "dvc.yaml").is_file():
        raise InputError(f"{project} is not a signsym project: it has no dvc.yaml")
    if not (project / "stages" / "take_fingerprints.py").is_file():
        raise InputError(
            f"{project} is from an earlier release: run signsym init {project} --update"
        )
    done = subprocess.run(["sh", "run", "--refresh"], cwd=project, capture_output=True, text=True)
    if done.returncode:
        raise InputError(done.stderr.strip().splitlines()[-1].removeprefix("error: "))


class Run:
    """The whole pipeline, or with `only` the part of it that leads to some stages."""

    def __init__(self, project: Path, only: Sequence[str] = ()) -> None:
        from dvc.repo import Repo
        from dvc.repo.graph import collect_pipeline

        refresh(project)
        self.project, self.only = project, list(only)
        self.params = load_params(project / "params.yaml")
        with Repo(str(project)) as repo:
            known = {stage.name: stage for stage in repo.index.stages if hasattr(stage, "name")}
            if unknown := set(only) - set(known):
                raise InputError(f"there is no stage {min(unknown)!r}: dvc stage list names them")
            graph = repo.index.graph
            wanted = {
                s.name for name in only or known for s in collect_pipeline(known[name], graph)
            }
            self.stages = [name for name in known if name in wanted and name not in WITHOUT_RESULTS]
            with repo.lock:
                self.stale = [name for name in self.stages if known[name].changed()]

    @cached_property
    def results(self) -> Results:
        """With the headline numbers as the table "metrics"."""
        folders = {name: self.project / "work" / name for name in self.stages}
        results = Results.gather({k: v for k, v in folders.items() if v.is_dir()}, self.params)
        headlines = {group: headline_of(group, results.tables) for group in HEADLINES}
        results.tables = {"metrics": {k: v for k, v in headlines.items() if v}} | results.tables
        return results
