"""Photographs with annotated words, in ICDAR 2003's layout."""

import xml.etree.ElementTree as ET
from pathlib import Path
from typing import NamedTuple

from signsym.base import InputError
from signsym.text.words import Word

SPLITS = {"train": "SceneTrialTrain", "test": "SceneTrialTest"}


class Scene(NamedTuple):
    key: str  # the path below the data folder: base names repeat
    split: str
    words: list[Word]


def read_icdar03(folder: Path) -> list[Scene]:
    """The images that each split's words.xml lists. Those it leaves out are not free of text."""
    return sorted(scene for split in SPLITS for scene in _read_split(folder, split))


def _read_split(folder: Path, split: str) -> list[Scene]:
    listing = folder / SPLITS[split] / "words.xml"
    try:
        scenes = [
            Scene(
                f"{SPLITS[split]}/{image.findtext('imageName', '').strip()}",
                split,
                [_word(box) for box in image.iter("taggedRectangle")],
            )
            for image in ET.parse(listing).iter("image")
        ]
    except FileNotFoundError as error:
        raise InputError(
            f"{listing} is missing: scenes must be laid out like ICDAR 2003"
        ) from error
    except (ET.ParseError, KeyError, ValueError) as error:
        raise InputError(f"{listing} is not in ICDAR 2003's format ({error})") from error
    if not scenes:
        raise InputError(f"{listing} lists no images")
    if absent := [scene.key for scene in scenes if not (folder / scene.key).is_file()]:
        raise InputError(f"{listing} lists {absent[0]}, which is not there")
    return scenes


def _word(box: ET.Element) -> Word:
    x, y, width, height = (float(box.attrib[name]) for name in ("x", "y", "width", "height"))
    return Word(box.findtext("tag", ""), (x, y, x + width, y + height))
