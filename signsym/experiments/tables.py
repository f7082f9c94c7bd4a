"""Result tables, whose every cell keeps the outcomes that it was computed from.

Timings differ from run to run, so they have tables named timing_*, in a file of their own.
"""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np

from signsym.base import Array
from signsym.experiments.outcomes import Outcomes
from signsym.io.files import write_whole
from signsym.io.packs import Pack, write_pack
from signsym.io.tables import csv_text

Table = dict[str, dict[str, Outcomes]]  # by row and column
Tables = dict[str, Table]


class Cell(NamedTuple):
    """One repeat's part of one cell."""

    table: str
    row: Any
    column: str
    outcomes: Outcomes


def gathered(cells: Iterable[Cell]) -> Tables:
    parts = defaultdict(list)
    for table, row, column, outcomes in cells:
        parts[table, str(row), column].append(outcomes)
    tables: Tables = {}
    for (table, row, column), repeats in parts.items():
        tables.setdefault(table, {}).setdefault(row, {})[column] = Outcomes.joined(repeats)
    return tables


def cells_of(tables: Tables) -> Iterator[Cell]:
    for name, table in tables.items():
        for row, columns in table.items():
            yield from (Cell(name, row, *column) for column in columns.items())


def is_timing(table: str) -> bool:
    return table.startswith("timing_")


def rounded(value: float) -> float:
    digits = round(value, 2 if abs(value) >= 1 else 3)
    return int(digits) if digits.is_integer() else digits


def write_results(folder: Path, cells: Iterable[Cell]) -> None:
    """A stage's tables: with their outcomes, and each as CSV, to look at and for DVC's plots."""
    tables = gathered(cells)
    for file, timed in (("outcomes.zip", False), ("timing_outcomes.zip", True)):
        if chosen := {name: table for name, table in tables.items() if is_timing(name) == timed}:
            write_tables(folder / file, chosen)
    for name, table in tables.items():
        columns = columns_of(table)
        body = [
            [row, *(rounded(found[c].value) if c in found else "" for c in columns)]
            for row, found in table.items()
        ]
        write_whole(folder / f"{name}.csv", csv_text([["row", *columns], *body]))


def read_results(*folders: Path) -> Tables:
    """The tables of some stages. One table may have rows from several."""
    files = (file for folder in folders for file in sorted(folder.glob("*outcomes.zip")))
    return gathered(cell for file in files for cell in cells_of(read_tables(file)))


def columns_of(table: Mapping[str, Iterable[str]]) -> list[str]:
    return list(dict.fromkeys(column for row in table.values() for column in row))


def write_tables(path: Path, tables: Tables) -> None:
    """Cells share most of their vectors, so each is stored once, under its digest."""
    vectors: dict[str, Array] = {}

    def stored(array: Array) -> Any:
        if array.ndim == 2:
            return [stored(column) for column in array.T]
        name = hashlib.sha256(array.dtype.str.encode() + array.tobytes()).hexdigest()[:16]
        vectors[name] = np.ascontiguousarray(array)
        return name

    index = [[*cell[:3], *map(stored, vars(cell.outcomes).values())] for cell in cells_of(tables)]
    write_pack(path, [("index", json.dumps(index).encode()), *vectors.items()], compress=True)


def read_tables(file: Path | IO[bytes]) -> Tables:
    pack = Pack(file)

    def loaded(name: Any) -> Array:
        return pack[name] if isinstance(name, str) else np.column_stack([pack[n] for n in name])

    return gathered(
        Cell(table, row, column, Outcomes(*map(loaded, names)))
        for table, row, column, *names in json.loads(pack["index"])
    )
