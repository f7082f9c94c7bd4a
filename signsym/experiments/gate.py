"""Compare a run's numbers and verdicts with the recorded ones.

In the record's own environment results are the same to the byte, so any change is a fault.
Elsewhere each table has a tolerance, which tools/tolerances.py measures.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from signsym.config.data import is_demo
from signsym.experiments.metrics import METRIC_TABLES
from signsym.experiments.record import FORMAT, Numbers, Record
from signsym.experiments.report.findings import UNTESTABLE
from signsym.io.packs import read_json

Key = tuple[str, str, str]  # table, row and column

TOLERANCES = Path(__file__).with_name("tolerances.json")
WIDEST = 10  # points; a wider tolerance would guard nothing
MIXED = ("metrics", "lattices", "lattice_size", "detectors", "false_text", "missed_words", "cues")
DEMO_SIZES = {
    "demo.scenes": "scenes.path",
    "demo.shop_classes": "photos.path",
    "demo.shops": "photos.path",
    "demo.symbols": "symbols.train",
    "demo.sheets": "sheets.path",
}


class Fault(NamedTuple):
    what: str
    recorded: str
    now: str
    allowed: str


@dataclass
class Judgement:
    differences: list[str]  # between the two environments; with none, the comparison is exact
    faults: list[Fault] = field(default_factory=list)
    unguarded: list[Key] = field(default_factory=list)
    guarded: int = 0


def judge(recorded: Record, now: Record, study: str, exact: bool | None = None) -> Judgement:
    """Headline numbers come first, then verdicts, the papers' tables, and the rest."""
    here, there = now.machine | now.versions, recorded.machine | recorded.versions
    differences = [name for name, value in here.items() if there.get(name) != value]
    if exact is not None:
        differences = [] if exact else differences or ["as asked"]
    found = Judgement(differences, list(other_parameters(recorded.params, now.params)))
    allowed = tolerances(study) if differences else None
    old, new = flat(recorded.numbers), flat(now.numbers)
    if now.stages != recorded.stages:  # a part is checked, of which a table may have only some rows
        old = {
            key: v
            for key, v in old.items()
            if key[0] in now.numbers and (key in new or key[0] != "metrics")
        }
    # An earlier release measured other things beside those that are compared.
    keys = [
        key for key in {**old, **new} if recorded.format == FORMAT or key in old.keys() & new.keys()
    ]
    for key in sorted(keys, key=_rank):
        _judge_number(found, key, old.get(key), new.get(key), allowed)
        if not differences and key in old and old[key] == new.get(key):
            found.faults += _other_outcomes(key, recorded, now)
    headlines = sum(fault.what.startswith(("parameter", "metrics")) for fault in found.faults)
    found.faults[headlines:headlines] = _other_verdicts(found, recorded, now, allowed)
    return found


def tolerances(study: str) -> dict[str, float]:
    """As measured on that study, or else the widest that any has."""
    measured = read_json(TOLERANCES)
    widest: dict[str, float] = {}
    for table in measured.values():
        widest |= {name: max(points, widest.get(name, 0)) for name, points in table.items()}
    return widest | measured.get(study, {})


def kind_of(key: Key) -> str:
    """The numbers that share a tolerance: a table, or a column where they measure unlike things."""
    return f"{key[0]}/{key[2]}" if key[0] in MIXED else key[0]


def flat(numbers: Numbers) -> dict[Key, float]:
    return {
        (table, row, column): value
        for table, rows in numbers.items()
        for row, values in rows.items()
        for column, value in values.items()
    }


def other_parameters(recorded: dict[str, Any], now: dict[str, Any]) -> Iterator[Fault]:
    """Parameters that differ, but for the size of demo data that the record does not use."""
    for key, value in now.items():
        unused = key in DEMO_SIZES and not is_demo(recorded.get(DEMO_SIZES[key], ""))
        if key in recorded and recorded[key] != value and not unused:
            yield Fault(f"parameter {key}", str(recorded[key]), str(value), "the same")


def _rank(key: Key) -> int:
    return (
        0 if key[0] == "metrics" else 1 if key[0] in METRIC_TABLES else 2 + ("confusion" in key[0])
    )


def _judge_number(
    found: Judgement,
    key: Key,
    was: float | None,
    value: float | None,
    allowed: dict[str, float] | None,
) -> None:
    points = 0 if allowed is None else allowed.get(kind_of(key), WIDEST + 1)
    limit = points * max(1, abs(was or 0) / 100)  # for a count above 100, points are percent
    if was is None or value is None:
        shown = ("missing" if number is None else f"{number:g}" for number in (was, value))
        found.faults.append(Fault(" / ".join(key), next(shown), next(shown), "the same numbers"))
    elif points > WIDEST or 0 < abs(was) <= limit:  # the latter could fall to nothing and pass
        found.unguarded.append(key)
    elif abs(value - was) <= limit + 1e-9:
        found.guarded += 1
    else:
        allowance = f"±{limit:.3g}" if limit else "no change"
        found.faults.append(Fault(" / ".join(key), f"{was:g}", f"{value:g}", allowance))


def _other_outcomes(key: Key, recorded: Record, now: Record) -> Iterator[Fault]:
    """Changes in single images may cancel out."""
    table, row, column = key
    if table == "metrics" and not recorded.outcomes[table][row][column].same(
        now.outcomes[table][row][column]
    ):
        yield Fault(" / ".join(key), "", "other images' outcomes", "no change")


def _other_verdicts(
    found: Judgement, recorded: Record, now: Record, allowed: dict[str, float] | None
) -> list[Fault]:
    faults = []
    for claim in (claim for claim in now.verdicts if claim in recorded.verdicts):
        was, verdict = recorded.verdicts[claim], now.verdicts[claim]["verdict"]
        if now.stages != recorded.stages and verdict == UNTESTABLE:
            continue
        limits = [v for name, v in (allowed or {}).items() if name.split("/")[0] == was["table"]]
        # An interval that ends this near to its threshold may cross it on another machine.
        near = was["verdict"] != UNTESTABLE and was["margin"] < max(limits, default=0)
        if near:
            found.unguarded.append(("verdicts", claim, ""))
        elif verdict != was["verdict"]:
            faults.append(Fault(f"verdict: {claim}", was["verdict"], verdict, "the same"))
    return faults
