"""Tables as people save them, and CSV that is safe in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from signsym.base import InputError
from signsym.io.files import MAX_TEXT_BYTES, load_text

FORMULA = ("=", "+", "-", "@", "\t", "\r", "'")

Row = tuple[int, list[str]]  # a line number, and cells


def read_rows(path: Path, separators: str = "\t;,|") -> list[Row]:
    """A table's rows that are not blank, each with its line number. Cells are stripped.

    The separator is the one that Excel's `sep=;` line names, or else the best of `separators`.
    """
    # The blank line at the end is for a quote left open on the last line to run into.
    lines = [f"{line}\n" for line in [*load_text(path).split("\n"), ""]]
    if named := re.fullmatch(r'"?sep=(.)"?[\t;, ]*\n', lines[0], re.IGNORECASE):
        separators, lines[0] = named[1].replace('"', ","), "\n"
    csv.field_size_limit(MAX_TEXT_BYTES)  # under a wrong separator, a whole line is one cell
    # A name may hold any separator, but only the real one splits nearly every row.
    separator = max(separators, key=lambda s: sum(len(row) > 1 for row in _reader(lines, s)))
    reader, rows, start = _reader(lines, separator), [], 0
    for row in reader:
        if reader.line_num > start + 1:
            try:
                next(_reader(lines[start : reader.line_num], separator, strict=True))
            except csv.Error as error:
                raise InputError(
                    f'{path}, line {start + 1}: a quote (") is never closed: close or remove it'
                ) from error
        cells = [_as_typed(cell.strip()) for cell in row]
        if any(cells):
            rows.append((start + 1, cells))
        start = reader.line_num
    return rows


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


def _reader(lines: list[str], separator: str, strict: bool = False) -> Any:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
