"""Read the pages of a batch of photographs, and merge the readings of each."""

from collections.abc import Sequence

import cv2
import numpy as np

from signsym.base import Array
from signsym.config.text import OcrSettings
from signsym.text import tesseract
from signsym.text.pages import Page
from signsym.text.words import Word, fold, merge

SHRINK = 0.65  # Tesseract reads lines best, and fastest, at about 26 px
SURE = 0.85  # a line whose words all reach this confidence is not read again
SHORT = {1: 0.5, 2: 0.5, 3: 0.25}  # confidence lost by a word of so few distinct characters
BARS, BAR_WORDS = set("il1tj"), ("1", "i", "11", "it")
THINNER = (255 - 255 * np.linspace(1, 0, 256) ** 2).astype(np.uint8)


def read_pages(
    photographs: Sequence[Sequence[Page]], lines: bool, settings: OcrSettings
) -> list[list[Word]]:
    """The words of each photograph, from pages that are single `lines`, or else whole residuals."""
    pages = [page for pages in photographs for page in pages]
    scale, mode = (SHRINK, tesseract.LINE) if lines else (1, tesseract.SPARSE)
    pixels = [
        cv2.resize(page.pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        for page in pages
    ]

    def recognise(images: list[Array]) -> list[list[Word]]:
        return tesseract.recognise(images, mode, settings.language, dark_ink=True)

    readings = recognise(pixels)
    if settings.reread:
        doubtful = [
            i
            for i, words in enumerate(readings)
            if min((w.confidence for w in words), default=0) < SURE
        ]
        for i, words in zip(
            doubtful, recognise([THINNER[pixels[i]] for i in doubtful]), strict=True
        ):
            readings[i] += words
    placed = (
        [
            page.place(word.scaled(1 / scale), lines)
            for word in words
            if _credible(word, page, settings.confidence)
        ]
        for page, words in zip(pages, readings, strict=True)
    )
    return [merge(word for _ in pages for word in next(placed)) for pages in photographs]


def _credible(word: Word, page: Page, least: float) -> bool:
    """A likely line vouches for its words. Clutter reads as scraps, and railings as "IlIl"."""
    text = fold(word.text)
    doubt = SHORT.get(len(set(text)), 0) + 0.4 * (set(text) <= BARS and text not in BAR_WORDS)
    return not least or word.confidence + 0.1 * min(page.log_odds, 4) - doubt >= least
