"""Architectural and electrical symbols, drawn by the project on a 100 x 100 grid.

Each is a list of strokes: "L x y x y ..." a polyline, "R x0 y0 x1 y1" a rectangle, "C x y r" a
circle, "A x y rx ry from to" an arc in degrees, clockwise from east, and "F x y ..." a filled
polygon.
"""

from pathlib import Path

import cv2
import numpy as np

from signsym.base import Array
from signsym.datasets.box_formats import yolo_text
from signsym.io.files import write_whole
from signsym.io.images import encode
from signsym.symbols.sheets.examples import drawn_example
from signsym.symbols.sheets.making import make_sheet

SYMBOLS = {
    "armchair": "R 10 10 90 90; L 28 90 28 30 72 30 72 90; L 10 10 28 30; L 90 10 72 30",
    "bath": "R 0 25 100 75; A 68 50 22 16 -90 90; L 68 34 10 34 10 66 68 66; C 22 50 4",
    "battery": (
        "L 0 50 26 50; L 26 15 26 85; L 42 35 42 65; L 58 15 58 85; L 74 35 74 65; L 74 50 100 50"
    ),
    "bed_double": "R 8 0 92 100; R 16 8 44 26; R 56 8 84 26; L 8 36 92 36",
    "bell": "A 50 55 45 45 180 360; L 5 55 95 55; L 35 55 35 95; L 65 55 65 95",
    "capacitor": "L 0 50 40 50; L 40 15 40 85; L 60 15 60 85; L 60 50 100 50",
    "cooker": "R 0 0 100 100; C 28 28 14; C 72 28 14; C 28 72 14; C 72 72 14",
    "diode": "L 0 50 28 50; L 28 22 28 78 72 50 28 22; L 72 22 72 78; L 72 50 100 50",
    "door": "L 5 95 5 5; A 5 95 90 90 -90 0; L 5 95 95 95",
    "earth": "L 50 0 50 55; L 5 55 95 55; L 22 75 78 75; L 40 95 60 95",
    "aerial": "L 50 100 50 0; L 15 0 85 0 50 50 15 0",
    "ammeter": "C 50 50 48; L 30 74 50 22 70 74; L 37 58 63 58",
    "amplifier": "L 20 10 20 90 85 50 20 10; L 0 32 20 32; L 0 68 20 68; L 85 50 100 50",
    "and_gate": (
        "L 50 20 20 20 20 80 50 80; A 50 50 30 30 -90 90; L 0 35 20 35; L 0 65 20 65; L 80 50 "
        "100 50"
    ),
    "basin": "A 50 25 50 55 0 180; L 0 25 100 25; A 50 50 26 16 0 360",
    "bed_single": "R 25 0 75 100; R 34 7 66 22; L 25 32 75 55",
    "crystal": "L 0 50 25 50; L 25 28 25 72; R 39 10 61 90; L 75 28 75 72; L 75 50 100 50",
    "desk": "L 0 0 100 0 100 100 62 100 62 38 0 38 0 0; C 32 68 16",
    "door_double": "L 0 75 0 25; A 0 75 50 50 -90 0; L 100 75 100 25; A 100 75 50 50 180 270",
    "fan": "C 50 50 10; A 50 20 11 20 0 360; L 41 55 5 65 18 88 41 55; L 59 55 95 65 82 88 59 55",
    "fuse": "L 0 50 100 50; R 22 34 78 66",
    "generator": "C 50 50 48; A 35 50 15 16 180 360; A 65 50 15 16 0 180",
    "inductor": (
        "L 0 60 14 60; A 26 60 12 24 180 360; A 50 60 12 24 180 360; A 74 60 12 24 180 360; L "
        "86 60 100 60"
    ),
    "lamp": "C 50 50 48; L 16 16 84 84; L 16 84 84 16",
    "lift": "R 0 0 100 100; L 0 0 100 100; L 0 100 100 0",
    "loudspeaker": "R 15 32 42 68; L 42 32 82 0 82 100 42 68",
    "microphone": "C 55 50 35; L 20 0 20 100",
    "motor": "C 50 50 48; L 28 72 28 28 50 58 72 28 72 72",
    "resistor": "L 0 50 14 50 23 28 41 72 59 28 77 72 86 50 100 50",
    "shower": "R 0 0 100 100; A 0 0 75 75 0 90; C 26 26 8",
    "sink_double": "R 0 22 100 78; R 9 32 44 68; R 56 32 91 68",
    "socket": "A 50 75 42 42 180 360; L 50 33 50 0; L 14 33 86 33",
    "sofa": "R 0 25 100 75; L 0 42 100 42; L 33 42 33 75; L 67 42 67 75",
    "stairs": "R 25 0 75 100; L 25 20 75 20; L 25 40 75 40; L 25 60 75 60; L 25 80 75 80",
    "switch": "L 0 65 20 65; C 27 65 7; L 32 60 75 22; C 75 65 7; L 82 65 100 65",
    "table_round": "C 50 50 28; R 38 0 62 14; R 38 86 62 100; R 0 38 14 62; R 86 38 100 62",
    "toilet": "R 18 0 82 26; A 50 63 25 37 0 360",
    "transformer": "C 32 50 32; C 68 50 32",
    "transistor": (
        "L 0 50 40 50; L 40 20 40 80; L 40 40 80 18 80 0; L 40 60 80 82 80 100; F 80 82 60 82 69 66"
    ),
    "valve": "L 0 30 0 90 100 30 100 90 0 30; L 50 60 50 12; L 32 12 68 12",
}


def draw_symbol(strokes: str, size: int = 400) -> Array:
    """Black on white, with a margin."""
    page = np.full((size, size), 255, np.uint8)
    for kind, *numbers in map(str.split, strokes.split(";")):
        values = [float(number) for number in numbers]
        if kind == "R":
            x0, y0, x1, y1 = values
            values = [x0, y0, x1, y0, x1, y1, x0, y1, x0, y0]
        elif kind in "CA":
            x, y, rx, ry, start, stop = [*values, values[2], 0, 360] if kind == "C" else values
            turn = np.radians(np.linspace(start, stop, 64))
            values = (
                np.column_stack([x + rx * np.cos(turn), y + ry * np.sin(turn)]).ravel().tolist()
            )
        points = np.rint((np.reshape(values, (-1, 2)) * 0.9 + 5) * size / 100).astype(np.int32)
        if kind == "F":
            cv2.fillPoly(page, [points], 0)
        cv2.polylines(page, [points], False, 0, max(1, size // 100))
    return page


def write_symbols(folder: Path, count: int) -> None:
    """A folder of ideal drawings, one a class, as the SESYD models are."""
    for name in list(SYMBOLS)[:count]:
        write_whole(folder / f"{name}.png", encode(draw_symbol(SYMBOLS[name])))


def write_sheets(folder: Path, classes: int, count: int, seed: int) -> None:
    """Sheets of those symbols among wires, walls and words, with boxes in YOLO's format."""
    names, rng = list(SYMBOLS)[:classes], np.random.default_rng((seed, 7))
    examples = [drawn_example(draw_symbol(SYMBOLS[name]), i) for i, name in enumerate(names)]
    write_whole(folder / "classes.txt", "".join(f"{name}\n" for name in names))
    for number in range(count):
        ink, boxes, labels = make_sheet(examples, (600, 840), rng, (40, 70), bend=0.4, spacing=0.6)
        symbols = [{"label": names[i], "box": box} for i, box in zip(labels, boxes, strict=True)]
        truth = yolo_text({"size": ink.shape[::-1], "symbols": symbols}, names)
        write_whole(folder / f"sheet{number}.png", encode(~ink))
        write_whole(folder / f"sheet{number}.txt", truth)
