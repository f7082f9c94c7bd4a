"""Tables that give images their classes, told from other tables by what they hold."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from signsym.base import InputError
from signsym.datasets.names import FILE_HEADER, FileIndex, heading, split_in
from signsym.io.tables import read_rows

CLASS_HEADER = re.compile(r"(true)?(class|classes|labels?|category|target)(name|id|index)?")
# These also head columns of notes, so they never overrule class folders.
VAGUE_HEADER = re.compile(r"(symbol|type|kind|tag|species|breed|brand)(name|type)?|gt|groundtruth")
SPLIT_HEADER = re.compile(r"(data)?(split|set)|subset|partition|phase|usage")
PREDICTED = frozenset({"path", "label", "score", "why"})  # the header of signsym predict --csv

Rows = list[tuple[int, list[str]]]


class Entry(NamedTuple):
    """One row of a label table."""

    line: int
    path: Path
    label: str
    split: str


def is_table(path: Path) -> bool:
    """Whether a file could be a label table. A contest's sample submission has dummy labels."""
    name = path.name.lower()
    return name == "labels.txt" or (name.endswith((".csv", ".tsv")) and "submission" not in name)


def read_label_table(table: Path, images: dict[Path, str]) -> Iterator[Entry]:
    """The rows of a label table, and nothing if the table is about something else.

    `images` holds those in and below the table's folder, each with its folder's split or "".
    """
    named = table.stem.lower() == "labels"
    try:
        rows = read_rows(table)
    except InputError:
        if re.search("label|annotation", table.stem.lower()) or split_in(table.stem):
            raise
        return
    index = FileIndex(path.relative_to(table.parent).as_posix() for path in images)
    header, rows = _header_and_body(rows, index)
    if set(header) >= PREDICTED and not named:
        return
    columns = [[row[i] for _, row in rows] for i in range(len(header))]
    file = _file_column(header, columns, index, named or bool(split_in(table.stem)), len(images))
    if file is None:
        if named and _under(FILE_HEADER, header) and _under(CLASS_HEADER, header):
            fault = f"names no image in {table.parent}" if rows else "has a header but no rows"
            raise InputError(f"{table} {fault}: fill it in, or remove it")
        return
    split = next((i for i in _under(SPLIT_HEADER, header) if any(map(split_in, columns[i]))), None)
    others = {i: column for i, column in enumerate(columns) if i not in (file, split)}
    flat = len({path.parent for path in images}) == len(set(images.values()))
    label = _class_column(table, header, others, named, flat)
    if label is None:
        return

    for line, row in rows:
        where = f"{table}, line {line}"
        stated = row[split] if split is not None else ""
        if stated and not split_in(stated):
            raise InputError(f"{where}: {stated!r} is no split: write train, val or test")
        part = split_in(stated or table.stem)
        path = table.parent / index.one(row[file], where, part)
        if not row[label]:
            raise InputError(f"{where}: {row[file]!r} has no class: give it one")
        yield Entry(line, path, row[label], part if stated else images[path] or part)


def _under(pattern: re.Pattern[str], header: list[str]) -> list[int]:
    return [i for i, name in enumerate(header) if pattern.fullmatch(name)]


def _header_and_body(rows: Rows, index: FileIndex) -> tuple[list[str], Rows]:
    """Titles are dropped and all rows made equally long. A missing header is a row of blanks."""
    width = max((len(row) for _, row in rows), default=0)
    rows = [(line, row + [""] * (width - len(row))) for line, row in rows]
    above = [""] * width
    for start, (_, row) in enumerate(rows):
        header = [heading(cell) for cell in row]
        names_image = any(index.find(cell) for cell in row)
        if _under(CLASS_HEADER, header) and (
            _under(FILE_HEADER, header) or (sum(map(bool, header)) > 1 and not names_image)
        ):
            return header, [below for below in rows[start:] if below[1] != row]
        if names_image:
            return above, rows[start:]
        above = header
    return above, []


def _file_column(
    header: list[str], columns: list[list[str]], index: FileIndex, named: bool, images: int
) -> int | None:
    """The column that names most images. A price of 3 does not name 3.png."""
    ranked = []
    for i, column in enumerate(columns):
        found = {cell for cell in column if index.find(cell)}
        headed = bool(FILE_HEADER.fullmatch(header[i]))
        suffixed = any(cell.casefold().endswith(_suffix(index, cell)) for cell in found)
        whole = len(found) == len(column) and 2 * len(found) >= images
        if found and (named or headed or suffixed or whole):
            ranked.append((suffixed, len(found), headed, -i))
    return -max(ranked)[-1] if ranked else None


def _suffix(index: FileIndex, name: str) -> str:
    return Path(index.find(name)[0]).suffix.casefold()


def _class_column(
    table: Path, header: list[str], columns: dict[int, list[str]], named: bool, flat: bool
) -> int | None:
    """Which of the columns holds the classes, if any does."""
    filled = [i for i, column in columns.items() if any(column)]
    found = [i for i in _under(CLASS_HEADER, header) if i in columns]
    if not found and (named or flat):
        found = [i for i in _under(VAGUE_HEADER, header) if i in filled]
    if not found and named and len(filled) == 1:
        found = filled
    if not found:
        repeats = any(1 < len(set(columns[i])) < len(columns[i]) for i in filled)
        if filled and (named or (flat and repeats)):
            raise InputError(
                f"{table} names the images, but it is unclear which column holds their classes: "
                "head that column 'class', or move the table away"
            )
        return None
    # A class's number and its name say the same; then the name is taken.
    combined = set(zip(*(columns[i] for i in found), strict=True))
    if any(len(set(columns[i])) != len(combined) for i in found):
        names = " and ".join(repr(header[i]) for i in found)
        raise InputError(f"{table} has the columns {names}, which differ: keep one of them")
    return min(found, key=lambda i: all(cell.isdecimal() for cell in columns[i]))
