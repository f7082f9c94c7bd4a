"""Sheets whose symbols are boxed in files beside them: YOLO's, COCO's, LabelMe's or SESYD's."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from signsym.base import InputError
from signsym.datasets.box_formats import Boxes, read_coco, read_labelme, read_sesyd, read_yolo
from signsym.io.folders import composed, list_images
from signsym.io.images import load_image


class BoxedSheet(NamedTuple):
    path: Path
    symbols: Boxes  # inside the image, in whole pixels


def read_sheets(folder: Path, pattern: str = "*") -> list[BoxedSheet]:
    """The annotated images in and below a folder. One without a box is all background.

    LabelMe's NAME.json or SESYD's NAME.xml lies beside its sheet, and YOLO's NAME.txt may also lie
    in labels/ beside images/. A COCO file has any name, anywhere in the folder.
    """
    images, sheets = list_images(folder), []
    coco = read_coco(folder, images)
    for path in (path for path in images if path.match(pattern)):
        own, yolo = read_labelme(path) or read_sesyd(path), read_yolo(path, folder)
        given = [own] if own else [found for found in (yolo, coco.get(path)) if found]
        if not given:
            continue
        size = load_image(path).shape[1::-1]
        first, *others = (
            _in_pixels(truth, boxes, path, size, truth.suffix == ".txt") for truth, boxes in given
        )
        if others and not _same(first, others[0]):
            raise InputError(
                f"{given[0][0]} and {given[1][0]} give {path.name} different boxes: remove "
                "the labels that you did not correct"
            )
        sheets.append(BoxedSheet(path, first))
    return sheets if any(sheet.symbols for sheet in sheets) else []


def _in_pixels(
    truth: Path, boxes: Boxes, image: Path, size: tuple[int, ...], relative: bool
) -> Boxes:
    found: Boxes = []
    for label, box in boxes:
        x0, y0, x1, y1 = (
            min(max(round(edge * side if relative else edge), 0), side)
            for edge, side in zip(box, (*size, *size), strict=True)
        )
        if x0 >= x1 or y0 >= y1:
            raise InputError(
                f"{truth} has a box of {label!r} that is empty or outside {image.name}: "
                "correct or remove it"
            )
        found.append((composed(label), (x0, y0, x1, y1)))
    return found


def _same(these: Boxes, those: Boxes) -> bool:
    """But for rounding."""
    return len(these) == len(those) and all(
        any(label == name and np.allclose(box, other, 0, 1) for name, other in those)
        for label, box in these
    )
