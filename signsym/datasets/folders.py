"""Folders of images as people keep them: flat, by class, or with a table of labels."""

import os
from pathlib import Path
from typing import NamedTuple

from signsym.base import InputError
from signsym.io.folders import composed, list_images, visible
from signsym.io.tables import read_rows

FILE_HEADERS = frozenset({"file", "filename", "file name", "file_name", "path", "image"})
CLASS_HEADERS = frozenset({"class", "label", "category"})


class Labelled(NamedTuple):
    path: Path
    label: str


def read_labelled(folder: Path) -> list[Labelled]:
    """Images labelled by a table of file and class, else by their folders, else by their names."""
    images = list_images(folder)
    if not images:
        raise InputError(f"{folder} holds no images: put them in it, in a folder for each class")
    if labelled := _from_table(folder, images):
        return labelled
    # An archive often unpacks into one more folder.
    root = Path(os.path.commonpath([path.parent for path in images]))
    loose = [path for path in images if path.parent == root]
    if len(loose) == len(images):
        if root != folder:
            raise InputError(
                f"{folder} has only one class, {root.name!r}: add a folder for each other class"
            )
        return [Labelled(path, composed(path.stem)) for path in images]
    if loose:
        raise InputError(
            f"{loose[0]} lies beside the class folders: move it into one, or out of {root}"
        )
    return [Labelled(path, composed(path.relative_to(root).parts[0])) for path in images]


def _from_table(folder: Path, images: list[Path]) -> list[Labelled]:
    tables = []
    for table in sorted(folder.iterdir()):
        if visible(table.name) and (
            table.suffix.lower() in (".csv", ".tsv") or table.name.lower() == "labels.txt"
        ):
            entries = _label_rows(table)
            tables += [(table, entries)] * bool(entries)
    if len(tables) > 1:
        raise InputError(f"both {tables[0][0]} and {tables[1][0].name} give labels: keep one")
    return _match(*tables[0], folder, images) if tables else []


def _label_rows(table: Path) -> list[tuple[int, str, str]]:
    """Line number, file and class, from a table with those headers. Other tables are notes."""
    rows = read_rows(table)
    for start, (_, header) in enumerate(rows):
        file, label = (
            [i for i, cell in enumerate(header) if cell.lower() in names]
            for names in (FILE_HEADERS, CLASS_HEADERS)
        )
        if file and label:
            padded = [
                (line, row + [""] * len(header)) for line, row in rows[start + 1 :] if row != header
            ]
            if not padded:
                raise InputError(f"{table} has a header but no rows: fill it in, or remove it")
            return [(line, row[file[0]], row[label[0]]) for line, row in padded]
    if table.stem.lower() == "labels":
        raise InputError(f"{table} needs a header row with the columns file and class")
    return []


def _match(
    table: Path, entries: list[tuple[int, str, str]], folder: Path, images: list[Path]
) -> list[Labelled]:
    exact = {composed(path.relative_to(folder).as_posix()): path for path in images}
    loosely: dict[str, set[Path]] = {}
    for name, path in exact.items():
        for spelling in (name, composed(path.name), composed(path.stem)):
            loosely.setdefault(spelling.casefold(), set()).add(path)
    labels: dict[Path, str] = {}
    spellings: dict[str, str] = {}
    for line, file, label in entries:
        name = composed(file).replace("\\", "/").removeprefix("./")
        paths = {exact[name]} if name in exact else loosely.get(name.casefold(), set())
        if len(paths) != 1 or not label:
            fault = (
                "has no class" if len(paths) == 1 else f"matches {len(paths)} images in {folder}"
            )
            raise InputError(f"{table}, line {line}: {file!r} {fault}")
        label = spellings.setdefault(composed(label).casefold(), composed(label))
        if labels.setdefault(min(paths), label) != label:
            raise InputError(
                f"{table}, line {line}: {file!r} already has the class {labels[min(paths)]!r}"
            )
    if missing := [path for path in images if path not in labels]:
        raise InputError(
            f"{table} gives no class for {missing[0].name} ({len(missing)} in all): add or "
            "remove them"
        )
    return [Labelled(path, labels[path]) for path in images]
