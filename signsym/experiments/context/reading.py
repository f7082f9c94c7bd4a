"""Read annotated scenes by one method or another, and count what it got right."""

from collections.abc import Callable, Sequence
from typing import Any

import cv2
import numpy as np

from signsym.base import Array
from signsym.config.text import ReadSettings
from signsym.experiments.context.scoring import Counts, count_matches
from signsym.text import tesseract
from signsym.text.background import planes, remove_background, select_seeds
from signsym.text.cues import boundary_prior, colour_boosting, curvature
from signsym.text.ocr import read_pages
from signsym.text.pages import make_pages
from signsym.text.reader import isolate_text
from signsym.text.words import Case, Word, box_mask, fold

Method = Callable[[Sequence[Case]], list[list[Word]]]


def proposed(settings: ReadSettings, cases: Sequence[Case]) -> list[list[Word]]:
    pages = [isolate_text(case.image, case.probability, settings)[0] for case in cases]
    return read_pages(pages, settings.lines.group, settings.ocr)


def tesseract_alone(mode: int, language: str, cases: Sequence[Case]) -> list[list[Word]]:
    return tesseract.recognise([case.image for case in cases], mode, language)


def border_seeded(settings: ReadSettings, cases: Sequence[Case]) -> list[list[Word]]:
    """The paper's reference [5]: no forest, but seeds on the border, and saliency to say where."""
    background, pages = settings.background.but(threshold=0, border=True), []
    for case in cases:
        edges = sum(
            boundary_prior(cue(case.image)).astype(np.float32)
            for cue in (colour_boosting, curvature)
        )
        saliency = cv2.GaussianBlur(np.asarray(edges), (0, 0), settings.features.step)
        salient = saliency > saliency.mean()
        residuals = [
            residual * salient
            for residual in remove_background(case.image, case.probability, background)
        ]
        pages.append(make_pages(residuals, saliency / max(saliency.max(), 1), settings.lines)[0])
    return read_pages(pages, settings.lines.group, settings.ocr)


def count_reading(method: Method, cases: Sequence[Case]) -> list[Counts]:
    return [
        count_matches(words, case.words) for words, case in zip(method(cases), cases, strict=True)
    ]


def count_pixels(
    variants: Sequence[ReadSettings], cases: Sequence[Case]
) -> list[list[tuple[int, ...]]]:
    """Of the very mask that OCR is given: background removed, background, text kept, text."""
    counts: list[list[tuple[Any, ...]]] = []
    for image, words, probability, strokes in cases:
        background = ~box_mask(words, image.shape)
        text = np.zeros_like(background) if strokes is None else strokes
        masks = (isolate_text(image, probability, settings)[1] for settings in variants)
        counts.append(
            [
                tuple(map(np.count_nonzero, (background & ~mask, background, text & mask, text)))
                for mask in masks
            ]
        )
    return counts


def pixel_shares(counts: Sequence[tuple[int, ...]]) -> dict[str, float]:
    removed, background, kept, text = np.sum(counts, axis=0)
    return {"background removed": 100 * removed / background} | (
        {"text kept": 100 * kept / text} if text else {}
    )


def without_text(case: Case) -> Array:
    """The largest strip of a scene above or below all its words, and so free of annotated text."""
    rows = np.flatnonzero(box_mask(case.words, case.image.shape).any(axis=1))
    return (
        max(case.image[: max(0, rows[0] - 8)], case.image[rows[-1] + 8 :], key=len)
        if len(rows)
        else case.image
    )


def kinds(word: Word, case: Case, settings: ReadSettings) -> list[str]:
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
    seeds = select_seeds(case.probability, case.image.shape, settings.background)[y0:, x0:][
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
