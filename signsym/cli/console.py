"""What the commands share: their inputs, their output files, and printing."""

import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from tqdm import tqdm

from signsym.base import InputError
from signsym.io.folders import list_images

Record = dict[str, Any]


def expand(paths: Iterable[Path]) -> dict[Path, Path]:
    """Each image to work on, and its name below the folder that it was found in."""
    found: dict[Path, Path] = {}
    for path in paths:
        images = (
            {image: image.relative_to(path) for image in list_images(path)}
            if path.is_dir()
            else {path: Path(path.name)}
        )
        if not images:
            raise InputError(
                f"{path} holds no images: give a folder that does, or the files themselves"
            )
        found |= images
    return found


def output_names(
    images: dict[Path, Path], folder: Path, endings: Sequence[str], force: bool
) -> list[list[Path]]:
    """Where each image's pictures go.

    No two images share a name, and nothing is overwritten unasked.
    """
    seen: Counter[str] = Counter()
    names = []
    for name in images.values():
        seen[str(name).casefold()] += 1
        number = seen[str(name).casefold()]
        names.append(
            [
                vacant(folder / f"{name}{f'.{number}' * (number > 1)}.{ending}", force)
                for ending in endings
            ]
        )
    return names


def vacant(path: Path, force: bool) -> Path:
    if path.is_dir():
        raise InputError(f"{path} is a folder: name a file")
    if path.exists() and not force:
        raise InputError(f"{path} exists: choose another name, or add --force to overwrite it")
    return path


def successes(records: Iterable[Record], as_json: bool) -> Iterator[Record]:
    """The records left to print as text.

    Failures are named as they come, and make the exit status 1.
    """
    failed = False
    for record in records:
        if "error" in record:
            failed = True
            complain(f"{record['path']}: {record['error']}")
        if as_json:
            tqdm.write(json.dumps(record))
        elif "error" not in record:
            yield record
    if failed:
        sys.exit(1)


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
