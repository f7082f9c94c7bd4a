"""Write the recorded numbers into the README and docs: python -m tools.docs

A number follows a comment that names it: <!--study/table/row/column-->81.2
"""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from signsym.experiments.record import Record, read_record
from signsym.experiments.report import formats

ROOT = Path(__file__).parent.parent
NUMBER = re.compile(r"<!--([\w.-]+)/(\w+)/([^/>]+)/([^/>]+)-->(?:-?\d+(?:[.,]\d+)*)?")


@cache
def record_of(study: str) -> Record:
    return read_record(ROOT / "reports" / study)


def refreshed(text: str) -> str:
    def number(match: re.Match[str]) -> str:
        study, table, row, column = match.groups()
        value = record_of(study).outcomes[table][row][column].value
        counted = table in ("missed_words", "false_text", "lattice_size")
        return f"<!--{study}/{table}/{row}/{column}-->{formats.number(value, 0 if counted else 1)}"

    return NUMBER.sub(number, text)


def pages() -> Iterator[Path]:
    yield ROOT / "README.md"
    yield from sorted((ROOT / "docs").glob("*.md"))


if __name__ == "__main__":
    for page in pages():
        page.write_text(refreshed(page.read_text()))
