"""Sheets whose symbols are boxed in files beside them, in YOLO's or LabelMe's format."""

import json
import math
import re
from pathlib import Path
from typing import NamedTuple

import yaml

from signsym.base import InputError
from signsym.datasets.scenes import box_around
from signsym.io.files import load_text
from signsym.io.folders import composed, list_images
from signsym.io.images import load_image
from signsym.text.words import Box

YOLO_LINE = re.compile(r"\s*\d+(\s+-?\d*\.?\d+([eE][-+]?\d+)?){4,}\s*")


class Crop(NamedTuple):
    """One symbol on a sheet."""

    path: Path
    label: str
    box: tuple[int, int, int, int]  # x0, y0, x1, y1 inside the image, the far edges excluded


def read_crops(folder: Path) -> list[Crop]:
    """The boxes on the sheets in and below a folder; none if no sheet is annotated.

    A sheet's annotations have its name: LabelMe's NAME.json, or YOLO's NAME.txt, which may also
    lie in labels/ beside images/. YOLO's classes are numbers, unless classes.txt or data.yaml
    names them.
    """
    crops = []
    for path in list_images(folder):
        truth = path.with_suffix(".json")
        boxes, relative = _read_labelme(truth), False
        if not boxes:
            truth = _yolo_file(path)
            boxes, relative = _read_yolo(truth, folder), True
        if not boxes:
            continue
        height, width = load_image(path).shape[:2]
        for label, box in boxes:
            x0, y0, x1, y1 = (
                min(max(round(edge * side if relative else edge), 0), side)
                for edge, side in zip(box, (width, height, width, height), strict=True)
            )
            if x0 >= x1 or y0 >= y1:
                raise InputError(
                    f"{truth} has a box of {label!r} that is empty or outside {path.name}: "
                    "correct or remove it"
                )
            crops.append(Crop(path, composed(label), (x0, y0, x1, y1)))
    return crops


def _read_labelme(truth: Path) -> list[tuple[str, Box]]:
    """Boxes in pixels. Points and lines enclose nothing."""
    text = load_text(truth) if truth.is_file() else ""
    if '"shapes"' not in text:
        return []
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
    return boxes


def _yolo_file(image: Path) -> Path:
    beside = image.with_suffix(".txt")
    apart = [
        parent.with_name("labels") / beside.relative_to(parent)
        for parent in beside.parents
        if parent.name == "images"
    ]
    return apart[0] if apart and not beside.is_file() else beside


def _read_yolo(truth: Path, folder: Path) -> list[tuple[str, Box]]:
    """Boxes in fractions of the image. A text file without one such line is a note."""
    lines = load_text(truth).splitlines() if truth.is_file() else []
    if not any(map(YOLO_LINE.fullmatch, lines)):
        return []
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
    return boxes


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
