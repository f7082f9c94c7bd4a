"""A table as text for people: its cells, then Markdown and LaTeX, in which names stay text."""

import re
from collections.abc import Mapping, Sequence
from itertools import product
from typing import NamedTuple

from signsym.experiments.intervals import Interval, interval
from signsym.experiments.outcomes import Outcomes
from signsym.experiments.tables import Table, columns_of, rounded
from signsym.io.tables import csv_text

Rows = Sequence[Sequence[str]]  # the header, then the body
LATEX = {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "±": r"$\pm$",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "*": "{*}",
    "\n": " ",
    **{c: "\\" + c for c in "&%$#_{}"},
}


class Estimate(NamedTuple):
    """A cell as it is reported. What does not apply is None."""

    value: float
    sd: float | None
    low: float | None
    high: float | None
    paper: float | None


Estimates = dict[str, dict[str, Estimate]]  # by row and column


def estimates(table: Table, paper: Mapping[str, Mapping[str, float]]) -> Estimates:
    """A number that rests on images has an interval, and one with repeats a deviation."""

    def estimate(outcomes: Outcomes, theirs: float | None) -> Estimate:
        found = interval(outcomes) if outcomes.names[0] else Interval(0)
        low, high = found[1:] if found.bounded else (None, None)
        return Estimate(outcomes.value, outcomes.sd, low, high, theirs)

    return {
        row: {name: estimate(cell, paper.get(row, {}).get(name)) for name, cell in cells.items()}
        for row, cells in table.items()
    }


def shown(table: Estimates, label: str) -> Rows:
    """Each value with its interval or deviation. The paper's stands in the column after ours."""
    columns = [[label, *table]]
    for name in columns_of(table):
        cells = [row.get(name) for row in table.values()]
        known = [cell for cell in cells if cell]
        largest = max(abs(cell.value) for cell in known)
        counted = all(cell.value % 1 == 0 and cell.low is None and not cell.sd for cell in known)
        digits = 0 if counted or largest > 999 else 3 if largest <= 2 else 1
        columns.append([name, *(_cell(cell, digits) if cell else "n/a" for cell in cells)])
        if any(cell.paper is not None for cell in known):
            theirs = (cell and cell.paper for cell in cells)
            columns.append(["paper", *("" if v is None else f"{v:,g}" for v in theirs)])
    return list(zip(*columns, strict=True))


def spreadsheet(table: Estimates, label: str) -> str:
    """CSV, with the columns "x sd", "x low", "x high" and "x paper" after a column "x"."""
    columns: list[list[object]] = [[label, *table]]
    for name, part in product(columns_of(table), Estimate._fields):
        values = [getattr(row.get(name), part, None) for row in table.values()]
        if any(value is not None for value in values):
            header = name if part == "value" else f"{name} {part}"
            columns.append([header, *("" if v is None else rounded(float(v)) for v in values)])
    return csv_text(zip(*columns, strict=True))


def number(value: float, digits: int) -> str:
    """Rounded, but never up to a perfect 100."""
    return f"{value:,.{2 if value < 100 == round(value, digits) else digits}f}"


def markdown(rows: Rows, numeric: bool = True) -> str:
    header, *body = ([escape_markdown(cell) for cell in row] for row in rows)
    rule = ["---", *["--:" if numeric else "---"] * (len(header) - 1)]
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *body))


def escape_markdown(text: str) -> str:
    return re.sub(
        r"([\\`*_\[\]<>|&$~@#]|(?<=\w):(?=[/\w])|(?<=www)\.)", r"\\\1", " ".join(text.splitlines())
    )


def latex(rows: Rows, caption: str) -> str:
    """A tabular for the booktabs package."""
    header, *body = (
        " & ".join("".join(LATEX.get(c, c) for c in cell) for cell in row) + r" \\" for row in rows
    )
    columns = "l" + "r" * (len(rows[0]) - 1)
    lines = [
        f"% {' '.join(caption.splitlines())}",
        rf"\begin{{tabular}}{{{columns}}}",
        r"\toprule",
        header,
        r"\midrule",
        *body,
        r"\bottomrule",
        r"\end{tabular}",
    ]
    return "\n".join(lines) + "\n"


def _cell(cell: Estimate, digits: int) -> str:
    if cell.low is not None:
        return f"{number(cell.value, digits)} ({cell.low:.{digits}f}–{cell.high:.{digits}f})"
    return number(cell.value, digits) + ("" if cell.sd is None else f" ± {cell.sd:,.{digits}f}")
