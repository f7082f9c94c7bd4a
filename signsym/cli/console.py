"""What the commands share: printing, and care for files that exist."""

import sys
from collections.abc import Sequence
from pathlib import Path

from tqdm import tqdm

from signsym.base import InputError


def vacant(path: Path, force: bool) -> Path:
    if path.is_dir():
        raise InputError(f"{path} is a folder: name a file")
    if path.exists() and not force:
        raise InputError(f"{path} exists: choose another name, or add --force to overwrite it")
    return path


def complain(error: object) -> None:
    tqdm.write(f"error: {printable(str(error))}", sys.stderr)


def printable(text: str) -> str:
    """Without control characters, by which a file's name could drive the terminal."""
    return "".join(
        c if c.isprintable() or (c.isspace() and c > "\x9f") else ascii(c)[1:-1] for c in text
    )


def print_table(rows: Sequence[Sequence[object]]) -> None:
    cells = [[printable(str(cell)) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        print(
            "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()
        )
