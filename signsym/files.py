"""Users' text files in, and whole files out."""

import csv
import io
import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from signsym.base import InputError

MAX_TEXT_BYTES = 2**28
FORMULA = ("=", "+", "-", "@", "\t", "\r", "'")


def read_text(path: Path) -> str:
    """A UTF-8 file's text, with any line endings and with or without a byte-order mark."""
    try:
        if path.stat().st_size > MAX_TEXT_BYTES:
            raise InputError(
                f"{path} is past the limit of {MAX_TEXT_BYTES >> 20} MB for a text file"
            )
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text: save it again as UTF-8") from error
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error


def read_rows(path: Path, separators: str = "\t;,|") -> list[tuple[int, list[str]]]:
    """A table's rows that are not blank, each with its line number. Cells are stripped."""
    text = read_text(path)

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


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A temporary file to write, which takes the place of `path` only once it is whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".partial-") as folder:
        yield Path(folder, path.name)
        os.replace(Path(folder, path.name), path)


def write_whole(path: Path, content: str | bytes) -> None:
    with replacing(path) as partial:
        partial.write_bytes(content.encode() if isinstance(content, str) else content)


def _as_typed(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(FORMULA) else cell
