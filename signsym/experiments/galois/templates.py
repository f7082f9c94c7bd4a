"""The baseline for whole sheets: OpenCV's template matching, in eight poses and three scales.

It is given what a user would not know: each class's size on each sheet, from the true boxes.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import cv2
import numpy as np

from signsym.base import Array
from signsym.datasets.boxes import BoxedSheet
from signsym.io.images import Source, load_image, to_grey
from signsym.symbols.sheets.hits import around, contest
from signsym.symbols.sheets.paper import zoomed

SIDE = 48  # pixels of a typical symbol; a finer sheet is shrunk to this, for speed
SCALES = 0.95, 1.03, 1.12  # a crop is a little larger than its box
LEAST, MOST = 0.4, 100  # a peak's correlation; the peaks of one pose


def match_templates(
    legend: Sequence[tuple[Source, str]], sheet: BoxedSheet
) -> list[dict[str, Any]]:
    templates = [(to_grey(load_image(image)), label) for image, label in legend]
    true = [(name, max(x1 - x0, y1 - y0)) for name, (x0, y0, x1, y1) in sheet.symbols]
    usual = float(np.median([side for _, side in true] or SIDE))
    sides = {name: float(np.median([s for n, s in true if n == name])) for name, _ in true}
    zoom = min(1.0, SIDE / usual)
    page = _soft(zoomed(to_grey(load_image(sheet.path)), zoom))
    peaks = [
        (label, score, box)
        for template, label in templates
        for step in SCALES
        for score, box in _peaks(page, template, step * zoom * sides.get(label, usual))
    ]
    scores, boxes = np.array([p[1] for p in peaks]), np.reshape([p[2] for p in peaks], (-1, 4))
    return [
        {"label": peaks[i][0], "score": round(peaks[i][1], 3), "box": boxes[i] / zoom}
        for i, *_ in contest(around(boxes), scores, scores)
    ]


def _soft(image: Array) -> Array:
    return cv2.GaussianBlur(image, (0, 0), 0.8)


def _peaks(page: Array, drawing: Array, side: float) -> Iterator[tuple[float, list[int]]]:
    template = _soft(zoomed(drawing, side / max(drawing.shape)))
    for pose in (np.rot90(face, turns) for face in (template, template.T) for turns in range(4)):
        if min(pose.shape) > 2 and np.less(pose.shape, page.shape).all():
            fit = cv2.matchTemplate(page, np.ascontiguousarray(pose), cv2.TM_CCOEFF_NORMED)
            y, x = np.nonzero((fit > LEAST) & (fit == cv2.dilate(fit, np.ones((9, 9), np.uint8))))
            for i in np.argsort(-fit[y, x], kind="stable")[:MOST]:
                yield float(fit[y[i], x[i]]), [x[i], y[i], x[i] + pose.shape[1], y[i] + len(pose)]
