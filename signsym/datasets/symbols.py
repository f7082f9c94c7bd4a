"""Labelled drawings: a GREC contest's folder, class folders, or ideal drawings, one a class."""

import xml.etree.ElementTree as ET
from pathlib import Path

from signsym.base import InputError
from signsym.datasets.folders import Labelled, read_labelled
from signsym.io.folders import list_images


def read_symbols(folder: Path) -> list[Labelled]:
    truths = sorted(folder.glob("[!.]*.gt.xml"))
    return [symbol for truth in truths for symbol in read_grec(truth)] or read_labelled(folder)


def read_grec(truth: Path) -> list[Labelled]:
    """One test of a GREC contest. Its classes are named as the files in models/ are.

    This follows a third party's loader for the later contests, and has not met an official archive.
    """
    images = {path.stem: path for path in list_images(truth.parent)}
    try:
        root = ET.parse(truth)
        models = {
            model.attrib["id"]: Path(model.attrib["name"]).stem
            for model in root.iterfind(".//{*}model")
        }
        return sorted(
            Labelled(
                images[Path(image.attrib["name"]).stem],
                models[reference.get("ref") or (reference.text or "").strip()],
            )
            for image in root.iterfind(".//{*}testimage")
            for reference in image.iterfind("{*}refmodel")
        )
    except ET.ParseError as error:
        raise InputError(f"{truth} is not XML ({error})") from error
    except KeyError as error:
        raise InputError(f"{truth} lacks the image, model or attribute {error}") from error


def is_ideal(symbols: list[Labelled]) -> bool:
    """Whether there is just one drawing of each class."""
    return len({symbol.label for symbol in symbols}) == len(symbols)
