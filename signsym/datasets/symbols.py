"""Labelled drawings: a GREC contest's folder, class folders, a legend, or a mix of these two."""

import posixpath
import xml.etree.ElementTree as ET
from pathlib import Path

from signsym.base import InputError
from signsym.datasets.folders import Labelled, read_labelled
from signsym.datasets.names import FileIndex
from signsym.io.folders import list_images


def read_symbols(folder: Path) -> list[Labelled]:
    """The drawings of a GREC test folder, or of any layout that `read_labelled` knows."""
    truths = sorted(folder.glob("[!.]*.gt.xml"))
    return [symbol for truth in truths for symbol in read_grec(truth)] or read_labelled(folder)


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
