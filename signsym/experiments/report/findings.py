"""From intervals to a verdict."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from signsym.experiments.intervals import Interval, interval
from signsym.experiments.outcomes import Outcomes
from signsym.experiments.tables import Table

HELD, NOT_HELD, UNCLEAR, UNTESTABLE = "held", "not held", "unclear", "not testable here"


class NotMeasured(Exception):
    """The run lacks a number that a claim is about."""


class Finding(NamedTuple):
    verdict: str
    evidence: str
    margin: float = 0  # how far an interval would have to move for another verdict


def cell(table: Table, row: str, column: str) -> Outcomes:
    if column not in table.get(row, {}):
        raise NotMeasured(f"{column} of {row}")
    return table[row][column]


def above(found: Interval, floor: float, evidence: str = "") -> Finding:
    verdict = HELD if found.low > floor else NOT_HELD if found.high <= floor else UNCLEAR
    margin = min(abs(found.low - floor), abs(found.high - floor), 100)
    return Finding(verdict, f"{found} {evidence}".strip(), margin)


def below(found: Interval, ceiling: float, evidence: str = "") -> Finding:
    mirrored = above(Interval(-found.value, -found.high, -found.low), -ceiling)
    return mirrored._replace(evidence=f"{found} {evidence}".strip())


def beats(ours: Outcomes, rivals: Mapping[str, Outcomes]) -> Finding:
    return every(above(interval(ours, rival), 0, f"over {name}") for name, rival in rivals.items())


def every(findings: Iterable[Finding]) -> Finding:
    found = list(findings)
    evidence = "; ".join(finding.evidence for finding in found)
    return share(found, 1, "")._replace(evidence=evidence)


def share(findings: Iterable[Finding], needed: float, what: str) -> Finding:
    """Whether at least a share of them held, however the unclear ones might turn out."""
    found = list(findings)
    if not found:
        raise NotMeasured(what or "comparison")
    held, unclear = (sum(f.verdict == verdict for f in found) for verdict in (HELD, UNCLEAR))
    least = needed * len(found) - 1e-9
    verdict = HELD if held >= least else NOT_HELD if held + unclear < least else UNCLEAR
    evidence = f"held for {held} of {len(found)} {what}, and unclear for {unclear}"
    return Finding(verdict, evidence, min(finding.margin for finding in found))
