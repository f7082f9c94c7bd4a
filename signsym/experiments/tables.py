"""Result tables: CSV files whose first column names the rows, and whose other cells are numbers.

A column "x sd" is the deviation of "x", and "x low" and "x high" are its 95% interval. An empty
cell is not applicable. Timings, which differ from run to run, go into tables named timing_*.
"""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from signsym.io.files import write_whole
from signsym.io.tables import csv_text, read_rows


class Cell(NamedTuple):
    """One repeat's value for one cell of a table."""

    table: str
    row: Any
    column: str
    value: float


def write_table(
    folder: Path, name: str, rows: Mapping[Any, Mapping[str, Any]], label: str = ""
) -> None:
    columns = list(dict.fromkeys(column for row in rows.values() for column in row))
    body = [[key, *(_rounded(row.get(column)) for column in columns)] for key, row in rows.items()]
    write_whole(folder / f"{name}.csv", csv_text([[label or "row", *columns], *body]))


def read_table(path: Path) -> pd.DataFrame:
    (_, header), *body = read_rows(path, ",")
    values = [[float(cell or "nan") for cell in row[1:]] for _, row in body]
    return pd.DataFrame(
        values, pd.Index([row[0] for _, row in body], name=header[0]), header[1:], dtype=float
    )


def write_means(folder: Path, cells: Iterable[Cell], labels: Mapping[str, str]) -> None:
    """Write each table with the mean and deviation of its cells over the repeats."""
    gathered: dict[str, dict[Any, dict[str, list[float]]]] = {}
    for table, row, column, value in cells:
        gathered.setdefault(table, {}).setdefault(row, {}).setdefault(column, []).append(value)
    for table, rows in gathered.items():
        write_table(
            folder, table, {key: summarise(row) for key, row in rows.items()}, labels[table]
        )


def summarise(columns: Mapping[str, Iterable[float]]) -> dict[str, float]:
    """Each column's mean and sample deviation, over the values that are not NaN."""
    summary: dict[str, float] = {}
    for name, values in columns.items():
        series = pd.Series(list(values), dtype=float)
        summary |= {name: float(series.mean()), f"{name} sd": float(series.std())}
    return summary


def _rounded(value: Any) -> float | int | str:
    if pd.isna(value):
        return ""
    rounded = round(float(value), 2) if abs(value) >= 1 else round(float(value), 3)
    return int(rounded) if rounded.is_integer() else rounded
