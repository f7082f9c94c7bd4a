"""Where the reader goes wrong: which words it misses, and text where there is none."""

import cv2
import numpy as np

from signsym.base import Array
from signsym.config.text import BackgroundSettings
from signsym.experiments.context.reading import read_cases
from signsym.experiments.context.scenes import Case
from signsym.experiments.context.scoring import count_matches
from signsym.text.background import planes, select_seeds
from signsym.text.readers.tesseract import Engine
from signsym.text.words import Word, box_mask, fold


def misses(reader: Engine, cases: list[Case]) -> list[list[tuple[list[str], bool]]]:
    """Each annotated word's kinds, and whether half its characters or more were missed."""
    return [
        [
            (
                kinds(word, case, reader.params.background),
                2 * count_matches(read, [word]).matched_characters <= len(fold(word.text)),
            )
            for word in case.words
            if fold(word.text)
        ]
        for case, read in zip(cases, read_cases(reader, cases), strict=True)
    ]


def false_characters(reader: Engine, cases: list[Case]) -> list[int]:
    """The characters read in each scene's text-free strip, or -1 if that is under 100 px high."""
    strips = [without_text(case) for case in cases]
    read = iter(reader.recognise([reader.prepare(reader.load(s)) for s in strips if len(s) >= 100]))
    return [sum(len(fold(w.text)) for w in next(read)) if len(s) >= 100 else -1 for s in strips]


def without_text(case: Case) -> Array:
    """The largest strip of a scene above or below all its words, and so free of annotated text."""
    rows = np.flatnonzero(box_mask(case.words + case.illegible, case.image.shape).any(axis=1))
    return (
        max(case.image[: max(0, rows[0] - 8)], case.image[rows[-1] + 8 :], key=len)
        if len(rows)
        else case.image
    )


def kinds(word: Word, case: Case, settings: BackgroundSettings) -> list[str]:
    """What makes an annotated word hard, judged from its box by fixed rules."""
    x0, y0, x1, y1 = (max(0, round(edge)) for edge in word.box)
    crop = case.image[y0 : max(y1, y0 + 1), x0 : max(x1, x0 + 1)]
    if not crop.size:
        return ["touching the border"]
    grey, _, red, _, yellow, _ = planes(crop, ("grey", "red_green", "yellow_blue"))
    light, *colour = (np.ptp(np.percentile(plane, (10, 90))) for plane in (grey, red, yellow))
    ink = cv2.threshold(grey, 0, 1, cv2.THRESH_OTSU)[1].astype(bool)
    ink ^= np.concatenate([ink[0], ink[-1]]).mean() > 0.5
    moments = cv2.moments(ink.astype(np.uint8))
    seeds = select_seeds(case.probability, case.image.shape, settings)[y0:, x0:][
        : len(ink), : ink.shape[1]
    ]
    found = {
        "small": y1 - y0 < 12,
        "slanted": x1 - x0 > 2 * (y1 - y0) and abs(moments["mu11"]) > 0.07 * moments["mu20"],
        "low contrast": max(light, *colour) < 30,
        "colour-only contrast": max(colour) > max(light, 15),
        "touching the border": min(x0, y0, case.image.shape[1] - x1, case.image.shape[0] - y1) < 3,
        "a seed inside a letter": (seeds & ink).any(),
        "one or two characters": len(fold(word.text)) < 3,
    }
    return [kind for kind, applies in found.items() if applies] or ["none of these"]
