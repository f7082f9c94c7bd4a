"""The words that an outside reader found in a set's scenes, to be scored like a reader's own."""

import json
import math
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from signsym.base import InputError
from signsym.datasets.names import FILE_HEADER, FileIndex, heading
from signsym.datasets.scenes import box_around
from signsym.io.files import load_text
from signsym.io.tables import read_rows
from signsym.text.words import Box, Word

HEADERS = {
    "file": f"{FILE_HEADER.pattern}|key|scene",
    "text": "text|word|transcription|prediction|label",
    "confidence": "confidence|conf|score|probability|prob",
    "left": "x|left|xmin",
    "top": "y|top|ymin",
    "right": "right|xmax",
    "bottom": "bottom|ymax",
    "width": "w|width",
    "height": "h|height",
}

Found = Iterator[tuple[int, str, list[Word]]]  # a line's number, its file and its words


def read_predictions(path: Path, keys: Iterable[str]) -> dict[str, list[Word]]:
    """The words of each scene in `keys`, from a table or the output of `signsym read --json`.

    A table has a row for each word: file, text, a box in the image's pixels (x0, y0, x1, y1, or
    x, y, width, height) and perhaps a confidence, from 0 to 1 or to 100. A scene without rows
    has no words, and a row without a scene is an error.
    """
    words: dict[str, list[Word]] = {key: [] for key in keys}
    index, text = FileIndex(words), load_text(path)
    lines = _from_json(path, text) if text.lstrip().startswith("{") else _from_table(path)
    for line, file, found in lines:
        for word in found:
            x0, y0, x1, y1 = word.box
            if not (x0 <= x1 and y0 <= y1 and math.isfinite(sum(word.box) + word.confidence)):
                raise InputError(f"{path}, line {line}: {word.box} is no box of x0, y0, x1, y1")
        words[index.one(file, f"{path}, line {line}")] += found
    if any(word.confidence > 1 for found in words.values() for word in found):
        for found in words.values():
            found[:] = [word._replace(confidence=word.confidence / 100) for word in found]
    return words


def _from_json(path: Path, text: str) -> Found:
    for line, content in enumerate(text.split("\n"), 1):
        if not content.strip():
            continue
        try:
            record = json.loads(content)
            words = []
            for word in [] if "error" in record else record["words"]:
                x0, y0, x1, y1 = map(float, word["box"])
                confidence = float(word.get("confidence", 1))
                words.append(Word(str(word["text"]), (x0, y0, x1, y1), confidence))
            yield line, str(record["path"]), words
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(
                f"{path}, line {line} is not as signsym read --json prints it ({error!r})"
            ) from error


def _from_table(path: Path) -> Found:
    rows = read_rows(path)
    header = [heading(cell) for cell in rows[0][1]] if rows else []
    for name, spellings in HEADERS.items():
        matches = [i for i, cell in enumerate(header) if re.fullmatch(spellings, cell)]
        if matches and name not in header:
            header[matches[0]] = name
    if not {"file", "text"} <= set(header):
        raise InputError(f"{path} needs a header with the columns file, text, x0, y0, x1 and y1")
    for line, row in rows[1:]:
        cells = dict(zip(header, row, strict=False))
        try:
            if len(row) > len(header):
                raise ValueError("too many cells")
            words = []
            if cells.get("text"):
                words = [Word(cells["text"], _box(cells), float(cells.get("confidence") or 1))]
            yield line, cells["file"], words
        except (ValueError, KeyError) as error:
            raise InputError(
                f"{path}, line {line} needs a file, a text, and numbers for x0, y0, x1, y1 or "
                f"for x, y, width, height ({error})"
            ) from error


def _box(cells: dict[str, str]) -> Box:
    xs, ys = (
        [float(cell) for name, cell in cells.items() if re.fullmatch(rf"{axis}\d", name)]
        for axis in "xy"
    )
    if len(xs) == len(ys) == 2:
        return xs[0], ys[0], xs[1], ys[1]
    if len(xs) == len(ys) > 2:
        return box_around(xs, ys)
    x, y = float(cells["left"]), float(cells["top"])
    if "right" in cells:
        return x, y, float(cells["right"]), float(cells["bottom"])
    return x, y, x + float(cells["width"]), y + float(cells["height"])
