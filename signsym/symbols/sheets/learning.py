"""Learn to find a legend's symbols, from single drawings and from boxed sheets."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from signsym.base import Array, InputError
from signsym.config.params import Params
from signsym.io.images import Source, load_image
from signsym.learning.vocabulary import sample_rows
from signsym.runtime.parallel import each
from signsym.symbols.finders import Proposer, finder
from signsym.symbols.normalisation import find_ink
from signsym.symbols.sheets.confirming import cut_out
from signsym.symbols.sheets.examples import Boxed, boxed_sheet, cut_example, drawn_example
from signsym.symbols.sheets.hits import overlaps
from signsym.symbols.sheets.paper import load_paper

MOST_EXAMPLES = 200  # of a class
SEARCHED = 12_000_000  # pixels of boxed sheets that are searched for false hits
MOST_FALSE = 400

Marked = tuple[Source, Sequence[tuple[Any, Sequence[float]]]]  # a sheet; its labels and boxes


class Lesson(NamedTuple):
    """The symbols of some sheets, cut out."""

    crops: list[Array]
    labels: list[Any]


def cut_symbols(sheets: Sequence[Marked]) -> Lesson:
    """Boxes with nothing in them are left out."""
    lesson = Lesson([], [])
    for source, symbols in sheets:
        image = load_image(source)
        for label, box in symbols:
            x0, y0, x1, y1 = (max(0, round(edge)) for edge in box)
            if not (crop := image[y0:y1, x0:x1]).size:
                raise InputError(f"a box of {label!r} is empty, or lies outside its sheet: {box}")
            if find_ink(crop).any():
                lesson.crops.append(crop.copy())
                lesson.labels.append(label)
    return lesson


def learn_finder(
    drawings: Sequence[Source],
    labels: Array,
    sheets: Sequence[Marked],
    classes: Array,
    params: Params,
) -> tuple[dict[str, Array], list[Array]]:
    """What the finder keeps; and crops of the sheets' background that it took for symbols."""
    engine, numbers = finder(params), {name: i for i, name in enumerate(classes.tolist())}
    engine.require()
    boxed = []
    for source, symbols in sheets:
        known = [(numbers[label], box) for label, box in symbols if label in numbers]
        boxes, names = np.array([box for _, box in known]), np.array([n for n, _ in known], int)
        boxed.append(boxed_sheet(load_paper(source), boxes, names))
    cut = [cut_example(sheet, i) for sheet in boxed for i in range(len(sheet.boxes))]
    examples, sizes = [], []
    for name, number in numbers.items():
        drawn = sample_rows(np.flatnonzero(labels == name), MOST_EXAMPLES // 4, 0)
        own = [drawn_example(drawings[i], number) for i in drawn]
        found = [example for example in cut if example.label == number and example.ink.any()]
        own += [found[i] for i in sample_rows(np.arange(len(found)), MOST_EXAMPLES, 0)]
        examples += own
        sizes.append(np.median([example.size for example in own] or 1))
    learnt = engine.learn(examples, boxed, params) | {"sizes": np.array(sizes)}
    return learnt, _false_hits(engine(learnt, len(classes)), boxed)


def _false_hits(proposer: Proposer, sheets: list[Boxed]) -> list[Array]:
    areas = np.cumsum([0, *(sheet.ink.size for sheet in sheets)])
    sheets = sheets[: areas.searchsorted(SEARCHED)]
    found: list[tuple[float, Array]] = []
    proposed = each(proposer.propose, [sheet.ink for sheet in sheets], "searching", size=2)
    for sheet, hits in zip(sheets, proposed, strict=True):
        apart = overlaps(hits.boxes[:, None], sheet.boxes).max(axis=1, initial=0) < 0.1
        crops = [cut_out(sheet.ink, outline) for outline in hits.outlines[apart]]
        found += zip(hits.scores[apart], crops, strict=True)
    return [crop for _, crop in sorted(found, key=lambda hit: -hit[0])[:MOST_FALSE]]
