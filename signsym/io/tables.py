"""Tables as people save them, and CSV that is safe in a spreadsheet."""

import csv
import io
from collections.abc import Iterable
from pathlib import Path

from signsym.base import InputError
from signsym.io.files import load_text

FORMULA = ("=", "+", "-", "@", "\t", "\r", "'")


def read_rows(path: Path, separators: str = "\t;,|") -> list[tuple[int, list[str]]]:
    """A table's rows that are not blank, each with its line number. Cells are stripped."""
    text = load_text(path)

    def split(separator: str) -> list[tuple[int, list[str]]]:
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        rows = ([cell.strip() for cell in row] for row in reader)
        return [(reader.line_num, [_as_typed(cell) for cell in row]) for row in rows if any(row)]

    try:
        # A name may hold any separator, but only the real one splits nearly every row.
        return max(map(split, separators), key=lambda rows: sum(len(row) > 1 for _, row in rows))
    except csv.Error as error:
        raise InputError(f"{path} is not a table: {error}") from error


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """Rows as CSV. Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        [
            f"'{cell}" if isinstance(cell, str) and cell.lstrip(" ").startswith(FORMULA) else cell
            for cell in row
        ]
        for row in rows
    )
    return text.getvalue()


def _as_typed(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(FORMULA) else cell
