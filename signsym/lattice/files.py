"""Contexts as Burmeister .cxt files and as CSV tables."""

from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from signsym.base import Array, InputError
from signsym.io.files import load_text, write_whole
from signsym.io.tables import csv_text
from signsym.lattice.context import Context, truth
from signsym.lattice.grid import NO, YES, read_grid

if TYPE_CHECKING:
    import pandas as pd

__all__ = ["NO", "YES", "read_cells", "read_context", "write_context"]


def read_context(path: str | Path) -> Context:
    """Read a .cxt file, or else a table with attributes in its header and objects down its side."""
    path = Path(path)
    return _read_cxt(path) if path.suffix.lower() == ".cxt" else _read_table(path)


def read_cells(path: str | Path) -> "pd.DataFrame":
    """A many-valued table as stripped strings, with the objects as its index.

    Titles, notes and R's short header are handled as by `read_context`. An empty cell is "".
    """
    import pandas as pd

    (_, header), *body = read_grid(Path(path))
    return pd.DataFrame([row[1:] for _, row in body], [row[0] for _, row in body], header[1:], str)


def write_context(context: Context, path: str | Path) -> None:
    """Write a .cxt file if the name ends so, and CSV otherwise."""
    path, names = Path(path), (*context.objects, *context.attributes)
    if any(name != name.strip() or len(name.splitlines()) != 1 for name in names):
        raise InputError(
            "to be written, each name must be one line, not empty, with no space at its ends"
        )
    if path.suffix.lower() == ".cxt":
        crosses = ["".join(row) for row in np.where(context.table, "X", ".")]
        write_whole(
            path, "\n".join(["B", "", *map(str, context.table.shape), "", *names, *crosses, ""])
        )
    else:
        rows = zip(context.objects, context.table.astype(int).tolist(), strict=True)
        write_whole(
            path, csv_text([["", *context.attributes], *([name, *row] for name, row in rows)])
        )


def _read_cxt(path: Path) -> Context:
    numbered = [
        (n, line.strip()) for n, line in enumerate(load_text(path).split("\n"), 1) if line.strip()
    ]
    lines = [line for _, line in numbered]
    marker = next((i for i, line in enumerate(lines) if line.upper() == "B"), len(lines))
    # The context's name may come before the two sizes, and may itself be a number.
    sizes = [
        (at + 2, int(lines[at]), int(lines[at + 1]))
        for at in (marker + 1, marker + 2)
        if at + 1 < len(lines)
        and (lines[at] + lines[at + 1]).isdecimal()
        and len(lines[at] + lines[at + 1]) < 20
    ]
    if not sizes:
        raise InputError(
            f"{path}: a .cxt file starts with B, then the numbers of objects and attributes"
        )
    start, n, m = min(sizes, key=lambda s: abs(len(lines) - s[0] - s[1] - s[2] - s[1] * bool(s[2])))
    if len(lines) - start != n + m + n * bool(m):
        raise InputError(
            f"{path}: {n} objects and {m} attributes need {2 * n + m} lines of names and "
            f"crosses, not {len(lines) - start}"
        )
    table = np.zeros((n, m), bool)
    for row, (number, line) in enumerate(numbered[start + n + m :]):
        crosses = "".join(line.upper().split())
        if len(crosses) != m or crosses.strip("X."):
            raise InputError(f"{path}, line {number}: expected {m} marks, each X or a full stop")
        table[row] = np.frombuffer(crosses.encode(), "S1") == b"X"
    return _context(path, table, lines[start : start + n], lines[start + n : start + n + m])


def _read_table(path: Path) -> Context:
    (_, header), *body = read_grid(path)
    marks = {cell: truth(cell) for cell in {cell for _, row in body for cell in row[1:]}}
    for number, row in body:
        if odd := [cell for cell in row[1:] if marks[cell] is None]:
            raise InputError(
                f"{path}, line {number}: {odd[0][:40]!r} is neither yes (X, 1, true) nor no "
                "(empty, 0, false): mend it, or add --scale for a table of many values"
            )
    table = np.array([[marks[cell] for cell in row[1:]] for _, row in body], bool)
    return _context(
        path, table.reshape(len(body), len(header) - 1), [row[0] for _, row in body], header[1:]
    )


def _context(path: Path, table: Array, objects: list[str], attributes: list[str]) -> Context:
    try:
        return Context(table, objects, attributes)
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
