"""A run's numbers as they are recorded in reports/<study>, with what they were made from."""

import re
import shutil
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

from signsym.base import InputError
from signsym.experiments.outcomes import Outcomes
from signsym.experiments.record_format_1 import migrated
from signsym.experiments.report.claims import CLAIMS, verdicts
from signsym.experiments.run import Run
from signsym.experiments.tables import Tables, is_timing, read_tables, rounded, write_tables
from signsym.io.packs import read_json, write_json
from signsym.io.scratch import scratch_folder
from signsym.runtime.environment import machine

FORMAT = 2
Numbers = dict[str, dict[str, dict[str, float]]]  # by table, row and column


@dataclass
class Record:
    """What record.json holds. Timings are left out, and so are verdicts on them."""

    format: int
    stages: list[str]  # those that were asked for, if only a part was recorded
    datasets: dict[str, dict[str, str]]
    versions: dict[str, str]
    params: dict[str, Any]
    numbers: Numbers
    command: str = ""
    machine: dict[str, str] = field(default_factory=dict)
    verdicts: dict[str, dict[str, Any]] = field(default_factory=dict)
    outcomes: Tables = field(default_factory=dict)  # in a file of their own

    @classmethod
    def of(cls, run: Run, command: str = "") -> "Record":
        results = run.results
        tables = {name: table for name, table in results.tables.items() if not is_timing(name)}
        numbers = {
            name: {row: {k: rounded(v.value) for k, v in cells.items()} for row, cells in t.items()}
            for name, t in tables.items()
        }
        found = {
            v.claim.text: {
                "verdict": v.verdict,
                "table": v.claim.table,
                "margin": round(v.margin, 2),
            }
            for paper in CLAIMS
            for v in verdicts(paper, results)
            if not is_timing(v.claim.table)
        }
        only = "".join(f" --only {stage}" for stage in run.only)
        command = command or f"{' '.join(['dvc repro', *run.only])} && signsym record{only}"
        facts = run.only, results.datasets, results.versions, run.params.flat()
        return cls(FORMAT, *facts, numbers, command, machine(), found, tables)


def write_record(run: Run, reports: Path, command: str = "") -> Path:
    """Publish a run's numbers, tables and charts. Galleries stay out, as they show the data."""
    from signsym.experiments.report.page import write_report

    if run.stale:
        raise InputError(f"the stage {run.stale[0]} is not up to date: run dvc repro first")
    target, record = reports / run.params.study, Record.of(run, command)
    if target.exists() and not (target / "record.json").is_file():
        raise InputError(
            f"{target} holds something other than a record: move it, or change study in params.yaml"
        )
    reports.mkdir(parents=True, exist_ok=True)
    with scratch_folder(reports) as scratch:
        made = scratch / "record"
        write_report(made, run.results, record.command, private=False)
        write_json(made / "record.json", {k: v for k, v in vars(record).items() if k != "outcomes"})
        write_tables(made / "outcomes.zip", record.outcomes)
        for file in _linked(target):
            file.unlink(missing_ok=True)
        shutil.copytree(made, target, dirs_exist_ok=True)  # what the user keeps there stays
    return target


def read_record(folder: Path) -> Record:
    """Of any format so far. The numbers of format 1 have no images behind them."""
    path = folder / "record.json"
    try:
        stored = read_json(path)
        if stored["format"] > FORMAT:
            raise InputError(f"{path} is from a newer signsym: upgrade to read it")
        record = Record(**(migrated(stored) if stored["format"] == 1 else stored))
        if record.format > 1:
            record.outcomes = read_tables(folder / "outcomes.zip")
        else:
            record.outcomes = plain_tables(record.numbers)
    except InputError:
        raise
    except FileNotFoundError as error:
        raise InputError(f"nothing is recorded in {folder}: run signsym record") from error
    except (ValueError, KeyError, TypeError, BadZipFile) as error:
        raise InputError(f"the record in {folder} is damaged: restore it from git") from error
    return record


def plain_tables(numbers: Numbers) -> Tables:
    return {
        name: {row: {k: Outcomes.plain(v) for k, v in cells.items()} for row, cells in t.items()}
        for name, t in numbers.items()
    }


def _linked(folder: Path) -> list[Path]:
    """The tables and figures of the report that is there, which the new one may no longer have."""
    report = folder / "report.md"
    text = report.read_text("utf-8") if report.is_file() else ""
    return [folder / link for link in re.findall(r"\]\(((?:tables|figures)/\w+\.\w+)\)", text)]
