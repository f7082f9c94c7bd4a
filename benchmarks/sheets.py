"""Time `find` beside template matching, and write benchmarks/sheets.md: make benchmark"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np

from benchmarks.pages import table, write_page
from signsym import load_model
from signsym.datasets.boxes import read_sheets
from signsym.datasets.symbols import read_symbols
from signsym.experiments.galois.templates import match_templates
from signsym.io.images import encode, load_image, to_grey

SIGNSYM = Path(sys.executable).with_name("signsym")
SETS = {  # the legend, the sheets, and one of them that no setting was chosen on
    "SESYD plan": ("sesyd-models", "sesyd-plans", "file_10.*"),
    "P&ID": ("pid/legend", "pid/sheets", "3.*"),
}
A0 = 5, 4  # copies of the P&ID, down and across


def seconds(function: Callable[..., Any], *arguments: Any) -> float:
    start = perf_counter()
    function(*arguments)
    return perf_counter() - start


def command(*arguments: Any) -> tuple[float, float, bytes]:
    """Its seconds, the gigabytes of its largest process, and what it prints."""
    start = perf_counter()
    with subprocess.Popen([SIGNSYM, *arguments], stdout=subprocess.PIPE) as process:
        assert process.stdout
        printed = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return perf_counter() - start, usage.ru_maxrss / 1e6, printed


def main(data: Path, scratch: Path) -> None:
    rows = [
        [
            "sheet",
            "megapixels",
            "train",
            "signsym find",
            "Python's find",
            "template matching",
            "times as fast",
        ]
    ]
    for name, (legend, folder, pattern) in SETS.items():
        (sheet,) = read_sheets(data / folder, pattern)
        file = scratch / f"{name}.model"
        training = command("train", "symbols", data / legend, "-o", file)[0]
        whole = min(command("find", file, sheet.path)[0] for _ in range(2))
        model: Any = load_model(file)
        ours = min(seconds(model.find, [sheet.path]) for _ in range(3))
        drawings = [(path, label) for path, label, _ in read_symbols(data / legend)]
        theirs, grey = seconds(match_templates, drawings, sheet), to_grey(load_image(sheet.path))
        figures = grey.size / 1e6, training, whole, ours, theirs, theirs / ours
        rows.append([name, *(f"{figure:.1f}" for figure in figures)])
        print(*rows[-1], flush=True)

    large = [
        [
            "copies of the P&ID",
            "megapixels",
            "signsym find (s)",
            "memory (GB)",
            "symbols for each copy",
        ]
    ]
    for copies in ((1, 1), (2, 2), A0):
        (scratch / "large.png").write_bytes(encode(np.tile(grey, copies)))
        time, memory, printed = command("find", file, scratch / "large.png", "--json")
        count = copies[0] * copies[1]
        found = len(json.loads(printed)["symbols"]) / count
        large.append(
            [str(count), *(f"{x:.1f}" for x in (count * grey.size / 1e6, time, memory, found))]
        )
        print(*large[-1], flush=True)
    note = (
        "In seconds, with every core offered to both. The command's time includes starting Python; "
        "the last column sets the two calls in a running program side by side."
    )
    write_page(
        "sheets",
        "Finding symbols",
        "make benchmark",
        note,
        table(rows),
        "An A0 scan at 300 dpi has 140 megapixels.",
        table(large),
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(sys.argv[1]), Path(temporary))
