"""A table as text for people: its cells, then Markdown and LaTeX, in which names stay text."""

import re
from collections.abc import Sequence

import pandas as pd

Rows = Sequence[Sequence[str]]  # the header, then the body
PARTS = (" sd", " low", " high")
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


def measures(table: pd.DataFrame) -> list[str]:
    """The columns that are not another's deviation or interval."""
    return [
        name
        for name in table
        if not any(name.endswith(part) and name.removesuffix(part) in table for part in PARTS)
    ]


def cells(table: pd.DataFrame) -> list[list[str]]:
    """Each value with its deviation or interval. The paper's stands in the column after ours."""
    names = sorted(
        measures(table),
        key=lambda name: (list(table).index(name.removesuffix(" paper")), len(name)),
    )
    header = [
        str(table.index.name),
        *("paper" if name.endswith(" paper") else name for name in names),
    ]
    return [
        header,
        *(
            [str(label), *(_cell(table, row, name) for name in names)]
            for label, row in table.iterrows()
        ),
    ]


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


def _cell(table: pd.DataFrame, row: pd.Series, name: str) -> str:
    value, column = row[name], table[name].dropna()
    if pd.isna(value):
        return "" if name.endswith(" paper") else "n/a"
    if name.endswith(" paper"):
        return f"{value:,g}"
    whole = column.max() > 999 or ((column % 1 == 0).all() and f"{name} sd" not in table)
    digits = 0 if whole else 3 if column.abs().max() <= 2 else 1
    sd, low, high = (row.get(name + part) for part in PARTS)
    spread = (
        f" ± {sd:,.{digits}f}"
        if pd.notna(sd)
        else f" ({low:.{digits}f}–{high:.{digits}f})"
        if pd.notna(low)
        else ""
    )
    return number(value, digits) + spread
