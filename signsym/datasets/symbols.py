"""Labelled drawings: a GREC contest's folder, class folders, a legend, or a mix of these two."""

import posixpath
import xml.etree.ElementTree as ET
from collections.abc import Collection
from pathlib import Path

from signsym.base import InputError
from signsym.datasets.boxes import BoxedSheet, read_sheets
from signsym.datasets.folders import Labelled, read_labelled
from signsym.datasets.names import FileIndex, split_in
from signsym.io.folders import list_images
from signsym.io.images import longer_side
from signsym.symbols.sheets.search import may_be_sheet


def read_symbols(folder: Path, skip: Collection[Path] = ()) -> list[Labelled]:
    """The drawings of a GREC test folder, or of any layout that `read_labelled` knows."""
    truths = sorted(folder.glob("[!.]*.gt.xml"))
    return [symbol for truth in truths for symbol in read_grec(truth)] or read_labelled(
        folder, skip=skip
    )


def read_legend(folder: Path) -> tuple[list[Labelled], dict[str, list[BoxedSheet]]]:
    """All that a symbol model learns from: single drawings, and boxed sheets by their split."""
    sheets, splits = read_sheets(folder), {}
    for sheet in sheets:
        splits[sheet.path] = split_in(str(sheet.path.parent.relative_to(folder))) or "train"
    if "train" not in splits.values():
        splits = dict.fromkeys(splits, "train")
    # In a folder of sheets, an image without labels is one more sheet, and not a class.
    places = {sheet.path.parent for sheet in sheets} - {folder}
    skip = {*splits, *(path for path in list_images(folder) if path.parent in places)}
    drawings = read_symbols(folder, skip)
    smallest = min((longer_side(path) for path in splits if path.parent == folder), default=0)
    for path, _, _ in drawings:
        if (
            smallest
            and path.parent == folder
            and (longer_side(path) >= smallest or may_be_sheet(path))
        ):
            raise InputError(
                f"{path} has no labels, unlike the sheets beside it: box its symbols, or move it "
                "into a class folder or away"
            )
    by_split: dict[str, list[BoxedSheet]] = {}
    for sheet in sheets:
        by_split.setdefault(splits[sheet.path], []).append(sheet)
    return drawings, by_split


def read_grec(truth: Path) -> list[Labelled]:
    """One test of a GREC contest. Its classes are named as the files in models/ are.

    This follows a third party's loader for the later contests, and has not met an official archive.
    """
    try:
        root = ET.parse(truth)
        folder = _images_folder(truth, root.findtext(".//{*}imagespath", ""))
        index = FileIndex(path.relative_to(folder).as_posix() for path in list_images(folder))
        models = {
            model.attrib["id"]: Path(model.attrib["name"]).stem
            for model in root.iterfind(".//{*}model")
        }
        return sorted(
            Labelled(
                folder / index.one(posixpath.splitext(image.attrib["name"])[0], str(truth)),
                models[reference.get("ref") or (reference.text or "").strip()],
            )
            for image in root.iterfind(".//{*}testimage")
            for reference in image.iterfind("{*}refmodel")
        )
    except ET.ParseError as error:
        raise InputError(f"{truth} is not XML ({error})") from error
    except KeyError as error:
        raise InputError(f"{truth} lacks the model or attribute {error}") from error


def _images_folder(truth: Path, stated: str) -> Path:
    """The stated path starts at the test or at the contest, unless it is its author's own."""
    stated = stated.strip().replace("\\", "/")
    places = (truth.parent / stated, truth.parent / ".." / stated, truth.parent / Path(stated).name)
    return next((place for place in places if place.is_dir()), truth.parent)


def is_ideal(symbols: list[Labelled]) -> bool:
    """Whether there is just one drawing of each class."""
    return len({symbol.label for symbol in symbols}) == len(symbols)
