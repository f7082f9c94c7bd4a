"""Folders of images as people keep them: flat, by class, or with a table of labels."""

import os
import unicodedata
from pathlib import Path
from typing import NamedTuple

from signsym.base import InputError
from signsym.files import read_rows

# HEIC cannot be decoded, but it is listed so that such a photograph is named, not passed over.
SUFFIXES = frozenset(
    (
        ".jpg .jpeg .jpe .jfif .png .tif .tiff .bmp .webp .gif .avif .pbm .pgm .ppm .pnm .heic "
        ".heif"
    ).split()
)
CLUTTER = frozenset({"__macosx", "@eadir", "$recycle.bin"})
FILE_HEADERS = frozenset({"file", "filename", "file name", "file_name", "path", "image"})
CLASS_HEADERS = frozenset({"class", "label", "category"})


class Labelled(NamedTuple):
    path: Path
    label: str


def list_images(folder: Path) -> list[Path]:
    """The images in and below a folder, in an order that does not depend on the disk."""
    return [path for path in list_files(folder) if path.suffix.lower() in SUFFIXES]


def list_files(folder: Path) -> list[Path]:
    """The files in and below a folder, without hidden ones.

    Links are followed, but not in circles.
    """
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder")
    found = []
    for parent, folders, files in os.walk(folder, followlinks=True, onerror=_refuse):
        above = {path.resolve() for path in (Path(parent), *Path(parent).parents)}
        folders[:] = [
            name for name in folders if _visible(name) and Path(parent, name).resolve() not in above
        ]
        found += [Path(parent, name) for name in files if _visible(name)]
    return sorted(found, key=lambda path: composed(str(path)).split(os.sep))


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


def composed(name: str) -> str:
    """macOS stores é as two characters, where a keyboard types one."""
    return unicodedata.normalize("NFC", os.fsencode(name).decode(errors="replace"))


def _from_table(folder: Path, images: list[Path]) -> list[Labelled]:
    tables = []
    for table in sorted(folder.iterdir()):
        if _visible(table.name) and (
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


def _visible(name: str) -> bool:
    return not name.startswith(".") and name.lower() not in CLUTTER


def _refuse(error: OSError) -> None:
    raise InputError(f"{error.filename}: {error.strerror}")
