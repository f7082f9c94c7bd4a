"""Find the table in a spreadsheet's rows: below any title, and above any note."""

import re
from pathlib import Path

from signsym.base import InputError
from signsym.io.tables import Row, read_rows

# With the words that Excel writes in German, French, Spanish, Italian, Dutch and Portuguese.
YES = tuple(
    "x 1 1.0 1,0 true t yes y ja oui ✓ ✔ × wahr vrai verdadero vero waar verdadeiro".split()
)
NO = ("", *". - – 0 0.0 0,0 false f no n nein non falsch faux falso onwaar".split())
MARKS = frozenset(YES + NO) - {""}
PLAIN_MARKS = frozenset({"x", "1", "0", "true", "false"})  # those that are seldom names
CORNERS = ("", "name", "names", "object", "objects", "id", "index")
NOTE = re.compile(r"[#*©]+ |```|(sources?|notes?|legend|key|quelle|stand) ?: ", re.IGNORECASE)
NUMBER = re.compile(r"(?!(19|20)\d\d$)[-+]?\d*[.,]?\d+")  # but no year, which often heads a column


def is_mark(cell: str) -> bool:
    return cell.lower() in MARKS


def read_grid(path: Path) -> list[Row]:
    """The header and then a row for each object, all of one length, with the names first."""
    rows = read_rows(path)
    if all(len(row) == 1 for _, row in rows):
        rows = read_rows(path, " ")  # as R writes by default
    rows = _without_note(path, rows)
    rows = _with_corner(rows)
    filled = sorted({i for _, row in rows for i, cell in enumerate(row) if cell})
    rows = [(number, [row[i] if i < len(row) else "" for i in filled]) for number, row in rows]
    start = _header(path, [row for _, row in rows])
    body = [(number, row) for number, row in rows[start + 1 :] if row != rows[start][1]]
    if len(body) > 1 and all(row[0].lower() in ("", *PLAIN_MARKS) for _, row in body):
        raise InputError(
            f"{path}: the first column holds marks; add one with the objects' names before it"
        )
    if nameless := [number for number, row in body if not row[0]]:
        raise InputError(f"{path}, line {nameless[0]}: the row has no name: add one, or remove it")
    return [rows[start], *body]


def _without_note(path: Path, rows: list[Row]) -> list[Row]:
    """A note under the table has no marks, but nor has an object without attributes."""
    start = len(rows)
    while start > 2 and _may_be_note(rows[start - 1][1]):
        start -= 1
    # Whether a blank line comes before each row. It means nothing in a double-spaced file.
    ends = [number + "".join(row).count("\n") for number, row in rows]
    apart = [False, *(row[0] > end + 1 for row, end in zip(rows[1:], ends, strict=False))]
    longest = max((len(row[0].split()) for _, row in rows[:start]), default=0)
    for at in range(start, len(rows)):
        number, (text, *_) = rows[at]
        set_off = apart[at] and not apart[at - 1]
        if NOTE.match(text) or (set_off and len(text.split()) > 3):
            return rows[:at]
        if set_off or len(text.split()) > longest + 2:
            raise InputError(
                f"{path}, line {number}: {text!r} may be a note or an object: remove it, or "
                "fill in one of its cells, if only with 0"
            )
    return rows


def _may_be_note(row: list[str]) -> bool:
    return not any(row[1:]) or (bool(NOTE.match(row[0])) and not any(map(is_mark, row[1:])))


def _with_corner(rows: list[Row]) -> list[Row]:
    """R writes no header cell above the objects' names: add it."""
    cells = [row for _, row in rows]
    at = len(rows) - 1
    while at > 0 and len(cells[at]) == len(cells[-1]):
        at -= 1
    if at < 0 or len(cells[at]) != len(cells[-1]) - 1 or not all(cells[at]):
        return rows
    above, body = cells[:at], cells[at + 1 :]
    if (
        any(len(row) >= len(cells[at]) > 1 for row in above)  # it is an object, typed short
        or not any(row[-1] for row in body)  # the rows only end in a separator
        or not _starts_with_values(body)  # it is a title
    ):
        return rows
    return [(rows[at][0], ["", *cells[at]]), *rows[at + 1 :]]


def _header(path: Path, rows: list[list[str]]) -> int:
    start = next((i for i, row in enumerate(rows) if len(row) > 1 and all(row[1:])), None)
    above = [cell for row in rows[:start] for cell in row[1:] if cell]
    if (
        start is None
        or any(cell.lower() in YES for cell in above)
        or (above and _starts_with_values(rows[start:]))
    ):
        raise InputError(
            f"{path}: found no header that names every attribute after the first column"
        )
    corner, *names = (cell.lower() for cell in rows[start])
    if set(names) <= PLAIN_MARKS and (len(set(names)) < len(names) or corner not in CORNERS):
        raise InputError(
            f"{path}: the first row holds marks; add a header with the attributes' names"
        )
    return start


def _starts_with_values(rows: list[list[str]]) -> bool:
    """Whether half of the first row is blanks, marks, numbers or words that come again below."""
    first, *below = rows
    below = [row for row in below if row != first]
    values = sum(
        not cell
        or is_mark(cell)
        or bool(NUMBER.fullmatch(cell))
        or any(r[i] == cell for r in below)
        for i, cell in enumerate(first)
        if i
    )
    return 2 * values >= len(first) - 1
