"""Photographs with annotated words: ICDAR 2003 and 2015, Total-Text and COCO-Text."""

import json
import re
import xml.etree.ElementTree as ET
from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

from signsym.base import InputError
from signsym.datasets.names import FileIndex, scored_split, split_in
from signsym.io.files import load_text
from signsym.io.folders import list_files, list_images
from signsym.text.words import Box, Word

SPLITS = {"train": "SceneTrialTrain", "test": "SceneTrialTest"}  # ICDAR 2003's folders
TRUTH_PREFIX = re.compile(r"^(poly_)?gt_")
NUMBER = re.compile(r"\s*-?\d+(\.\d+)?\s*")
# Total-Text's own form is what Python 2 printed, so a record may run over several lines.
PRINTED_RECORD = re.compile(
    r"x: *\[\[(?P<x>[^]]*)\]\],\s*y: *\[\[(?P<y>[^]]*)\]\],\s*ornt: *\[[^]]*\],\s*"
    r"transcriptions: *\[(?:u?['\"](?P<text>.*)['\"])?\]"
)


class Scene(NamedTuple):
    """A photograph's words, in its own pixels."""

    key: str  # the path below the data folder: base names repeat
    split: str  # "train" or "test"
    words: list[Word]
    illegible: list[Word]  # text that scoring ignores


def read_scenes(folder: Path) -> list[Scene]:
    """The annotated images in a folder, sorted by key. The files present tell the layout.

    Images without annotations are left out, as they need not be free of text. A set without both
    a training and a held-out split is halved: images at even positions train, and the rest test.
    """
    if present := [split for split, name in SPLITS.items() if (folder / name).is_dir()]:
        scenes = [scene for split in present for scene in _read_icdar03(folder, split)]
    else:
        index = FileIndex(path.relative_to(folder).as_posix() for path in list_images(folder))
        scenes = _read_truth_files(folder, index) or _read_coco_text(folder, index)
    if not scenes:
        raise InputError(
            f"{folder} holds no annotated images: lay it out like ICDAR 2003, ICDAR 2015, "
            "Total-Text or COCO-Text"
        )
    scenes.sort(key=lambda scene: scene.key)
    splits = {scene.split for scene in scenes}
    role = {"train": "train", "": "train", scored_split(splits): "test"}
    if {role.get(split) for split in splits} >= {"train", "test"}:
        return [scene._replace(split=role[scene.split]) for scene in scenes if scene.split in role]
    return [scene._replace(split="test" if i % 2 else "train") for i, scene in enumerate(scenes)]


def box_around(xs: Sequence[float], ys: Sequence[float]) -> Box:
    """The upright box around an outline.

    >>> box_around([4, 9, 1], [2, 3, 7])
    (1, 2, 9, 7)
    """
    return min(xs), min(ys), max(xs), max(ys)


def _scene(key: str, split: str, words: list[Word]) -> Scene:
    """A text of nothing but # marks an illegible word."""
    legible = [word for word in words if word.text.strip("#")]
    return Scene(key, split, legible, [word for word in words if not word.text.strip("#")])


def _read_truth_files(folder: Path, index: FileIndex) -> list[Scene]:
    """ICDAR 2015 and Total-Text have a text file for each image."""
    scenes: dict[str, Scene] = {}
    for truth in list_files(folder):
        name = TRUTH_PREFIX.sub("", truth.stem)
        if truth.suffix.lower() != ".txt" or (name == truth.stem and not index.find(name)):
            continue
        split = split_in(str(truth.parent.relative_to(folder)))
        key = index.one(name, str(truth), split)
        if key in scenes:
            raise InputError(f"{truth} annotates {key} a second time: keep one of the two files")
        text = load_text(truth)
        try:
            words = (_printed_words if text.lstrip().startswith("x:") else _comma_words)(text)
        except ValueError as error:
            raise InputError(
                f"{truth} is in neither ICDAR 2015's nor Total-Text's format ({error})"
            ) from error
        scenes[key] = _scene(key, split or split_in(str(Path(key).parent)), words)
    return list(scenes.values())


def _comma_words(text: str) -> list[Word]:
    """A line is an outline's x,y pairs and then the text, which may hold commas and digits."""
    words = []
    for line in filter(str.strip, text.split("\n")):
        cells = line.strip().split(",")
        numbers = len(list(takewhile(NUMBER.fullmatch, cells[:-1]))) // 2 * 2
        if re.fullmatch(r"\d{1,3}(,\d{3}){2}", ",".join(cells[8:])):
            numbers = min(numbers, 8)  # four corners and a number in millions
        if numbers < 6:
            raise ValueError(f"no outline and text in {line[:40]!r}")
        outline = [float(cell) for cell in cells[:numbers]]
        words.append(Word.within(",".join(cells[numbers:]).strip(), outline))
    return words


def _printed_words(text: str) -> list[Word]:
    if rest := PRINTED_RECORD.sub("", text).strip():
        raise ValueError(f"cannot read {rest[:40]!r}")
    words = []
    for record in PRINTED_RECORD.finditer(text):
        xs, ys = ([float(number) for number in record[axis].split()] for axis in "xy")
        escaped = (record["text"] or "").encode("latin-1", "backslashreplace")
        words.append(Word.within(escaped.decode("unicode_escape"), list(zip(xs, ys, strict=True))))
    return words


def _read_coco_text(folder: Path, index: FileIndex) -> list[Scene]:
    """One JSON file lists all of COCO's images, of which the folder may hold only some."""
    files = [path for path in list_files(folder) if path.suffix.lower() == ".json"]
    files = [path for path in files if "text" in path.name.lower()] or files
    if len(files) > 1:
        raise InputError(f"both {files[0]} and {files[1].name} could be COCO-Text's: keep one")
    if not files:
        return []
    text = load_text(files[0])
    try:
        listing = json.loads(text)
        words = defaultdict(list)
        for annotation in listing["anns"].values():
            words[str(annotation["image_id"])].append(_coco_word(annotation))
        images = [
            (image["file_name"], split_in(image.get("set", "")), words[str(image["id"])])
            for image in listing["imgs"].values()
        ]
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise InputError(f"{files[0]} is not in COCO-Text's format ({error!r})") from error
    annotated = {split for _, split, found in images if found}  # the test words are withheld
    return [
        _scene(index.one(name, str(files[0]), split), split, found)
        for name, split, found in images
        if split in annotated and index.find(name)
    ]


def _coco_word(annotation: dict[str, Any]) -> Word:
    """Only legible English words are transcribed."""
    x, y, width, height = map(float, annotation["bbox"])
    scored = annotation["legibility"] == "legible" and annotation.get("language") != "not english"
    text = annotation.get("utf8_string") or ""
    return Word(text.strip() if scored else "", (x, y, x + width, y + height))


def _read_icdar03(folder: Path, split: str) -> list[Scene]:
    listing = folder / SPLITS[split] / "words.xml"
    try:
        scenes = [
            Scene(
                f"{SPLITS[split]}/{image.findtext('imageName', '').strip()}",
                split,
                [_icdar03_word(box) for box in image.iter("taggedRectangle")],
                [],
            )
            for image in ET.parse(listing).iter("image")
        ]
    except FileNotFoundError as error:
        raise InputError(f"{listing} is missing: each of ICDAR 2003's splits needs one") from error
    except (ET.ParseError, KeyError, ValueError) as error:
        raise InputError(f"{listing} is not in ICDAR 2003's format ({error})") from error
    if not scenes:
        raise InputError(f"{listing} lists no images")
    if absent := [scene.key for scene in scenes if not (folder / scene.key).is_file()]:
        raise InputError(f"{listing} lists {absent[0]}, which is not there")
    return scenes


def _icdar03_word(box: ET.Element) -> Word:
    x, y, width, height = (float(box.attrib[name]) for name in ("x", "y", "width", "height"))
    return Word(box.findtext("tag", ""), (x, y, x + width, y + height))
