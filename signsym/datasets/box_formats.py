"""The files in which annotation tools keep boxes. A reader gives None if there is no such file."""

import json
import math
import re
import xml.etree.ElementTree as ET
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from signsym.base import InputError
from signsym.datasets.names import FileIndex, split_in
from signsym.datasets.scenes import box_around
from signsym.io.files import load_text
from signsym.io.folders import list_files
from signsym.text.words import Box

Boxes = list[tuple[str, Box]]
Annotation = tuple[Path, Boxes]  # with the file that says so

YOLO_LINE = re.compile(r"\s*\d+(\s+-?\d*\.?\d+([eE][-+]?\d+)?){4,}\s*")


def yolo_text(found: dict[str, Any], classes: Sequence[Any]) -> str:
    """A sheet's record from `find`, as the lines of its NAME.txt."""
    (width, height), lines = found["size"], []
    for symbol in found["symbols"]:
        x0, y0, x1, y1 = symbol["box"]
        box = (x0 + x1) / 2 / width, (y0 + y1) / 2 / height, (x1 - x0) / width, (y1 - y0) / height
        lines.append(f"{classes.index(symbol['label'])} {' '.join(f'{v:.6f}' for v in box)}\n")
    return "".join(lines)


def coco_text(sheets: Mapping[str, dict[str, Any]], classes: Sequence[Any]) -> str:
    """The records from `find`, by their images' names, as one COCO file."""
    images, annotations = [], []
    for number, (name, found) in enumerate(sheets.items(), 1):
        width, height = found["size"]
        images.append({"id": number, "file_name": name, "width": width, "height": height})
        for symbol in found["symbols"]:
            x0, y0, x1, y1 = symbol["box"]
            annotations.append(
                {
                    "image_id": number,
                    "category_id": classes.index(symbol["label"]) + 1,
                    "bbox": [x0, y0, round(x1 - x0, 1), round(y1 - y0, 1)],
                    "area": round((x1 - x0) * (y1 - y0), 1),
                    "iscrowd": 0,
                    "segmentation": [],
                    "score": symbol["score"],
                }
            )
    whole = {
        "images": images,
        "categories": [{"id": i, "name": str(name)} for i, name in enumerate(classes, 1)],
        "annotations": [{"id": i} | entry for i, entry in enumerate(annotations, 1)],
    }
    return json.dumps(whole, indent=1)


def read_coco(folder: Path, images: list[Path]) -> dict[Path, Annotation]:
    """The images that the folder's COCO files list."""
    keys = {path.relative_to(folder).as_posix(): path for path in images}
    index = FileIndex(keys)
    found: dict[Path, Annotation] = {}
    for truth in (path for path in list_files(folder) if path.suffix.lower() == ".json"):
        text = load_text(truth)
        if not all(f'"{key}"' in text for key in ("annotations", "categories", "file_name")):
            continue
        try:
            whole = json.loads(text)
            names = {entry["id"]: str(entry["name"]) for entry in whole["categories"]}
            boxes: dict[Any, Boxes] = {image["id"]: [] for image in whole["images"]}
            for entry in whole["annotations"]:
                x, y, width, height = map(float, entry["bbox"])
                box = x, y, x + width, y + height
                boxes[entry["image_id"]].append((names[entry["category_id"]], box))
            listed = {str(image["file_name"]): boxes[image["id"]] for image in whole["images"]}
        except (ValueError, LookupError, TypeError) as error:
            raise InputError(f"{truth} is not in COCO's format ({error!r})") from error
        for name, symbols in listed.items():
            beside = (truth.parent.relative_to(folder) / name).as_posix()
            path = keys.get(beside) or keys[index.one(name, str(truth), split_in(truth.stem))]
            if found.setdefault(path, (truth, symbols))[1] != symbols:
                raise InputError(
                    f"{found[path][0]} and {truth} give {name} different boxes: keep one"
                )
    return found


def read_sesyd(image: Path) -> Annotation | None:
    truth = image.with_suffix(".xml")
    text = load_text(truth) if truth.is_file() else ""
    if "<gom.OHL" not in text:
        return None
    try:
        symbols = [found.attrib for found in ET.fromstring(text).iter("gom.std.OSymbol")]
        return truth, [
            (s["label"], (float(s["x0"]), float(s["y0"]), float(s["x1"]), float(s["y1"])))
            for s in symbols
        ]
    except (ET.ParseError, KeyError, ValueError) as error:
        raise InputError(f"{truth} is not in SESYD's format ({error!r})") from error


def read_labelme(image: Path) -> Annotation | None:
    """Points and lines enclose nothing."""
    truth = image.with_suffix(".json")
    text = load_text(truth) if truth.is_file() else ""
    if '"shapes"' not in text:
        return None
    boxes = []
    try:
        for shape in json.loads(text)["shapes"]:
            xs, ys = ([float(point[axis]) for point in shape["points"]] for axis in (0, 1))
            if shape.get("shape_type") == "circle":  # its centre, and a point on it
                radius = math.dist(*shape["points"])
                xs, ys = [xs[0] - radius, xs[0] + radius], [ys[0] - radius, ys[0] + radius]
            if shape.get("shape_type") not in ("point", "points", "line", "linestrip"):
                boxes.append((str(shape["label"]), box_around(xs, ys)))
    except (ValueError, LookupError, TypeError) as error:
        raise InputError(f"{truth} is not in LabelMe's format ({error!r})") from error
    return truth, boxes


def _yolo_file(image: Path) -> Path:
    beside = image.with_suffix(".txt")
    apart = [
        parent.with_name("labels") / beside.relative_to(parent)
        for parent in beside.parents
        if parent.name == "images"
    ]
    return apart[0] if apart and not beside.is_file() else beside


def read_yolo(image: Path, folder: Path) -> Annotation | None:
    """Boxes in fractions of the image. A text file with other lines only is a note.

    The classes are numbers, unless classes.txt or data.yaml names them.
    """
    truth = _yolo_file(image)
    if not truth.is_file():
        return None
    lines = load_text(truth).strip().splitlines()
    if lines and not any(map(YOLO_LINE.fullmatch, lines)):
        return None
    names, boxes = _class_names(truth, folder), []
    for line in filter(str.strip, lines):
        values = [float(cell) for cell in line.split()] if YOLO_LINE.fullmatch(line) else []
        if not values or max(values[1:]) > 2:
            raise InputError(
                f"{truth}: {line[:40]!r} is not YOLO's class, x, y, width and height from 0 to 1"
            )
        number = str(int(values[0]))
        if names and number not in names:
            raise InputError(f"{truth}: class {number} has no name in classes.txt or data.yaml")
        if len(values) > 6:  # an outline
            box = box_around(values[1::2], values[2::2])
        else:
            x, y, width, height = values[1:5]
            box = (x - width / 2, y - height / 2, x + width / 2, y + height / 2)
        boxes.append((names.get(number, number), box))
    return truth, boxes


def _class_names(truth: Path, folder: Path) -> dict[str, str]:
    """From the nearest list, up to the folder's parent: a split lies beside its set's list."""
    for place in truth.absolute().parents:
        if (listing := place / "classes.txt").is_file():
            lines = load_text(listing).rstrip().splitlines()
            return {str(number): name.strip() for number, name in enumerate(lines)}
        if (listing := place / "data.yaml").is_file():
            try:  # as text, so that a class named no is not False
                names = yaml.load(load_text(listing), yaml.BaseLoader)["names"]
            except (yaml.YAMLError, KeyError, TypeError) as error:
                raise InputError(f"{listing} needs a list of the classes, as names") from error
            pairs = names.items() if isinstance(names, dict) else enumerate(names)
            return {str(number): str(name) for number, name in pairs}
        if place in folder.absolute().parents:
            break
    return {}
