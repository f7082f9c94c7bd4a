"""Read the pages of a batch of photographs, and merge the readings of each."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import cv2
import numpy as np

from signsym.base import Array
from signsym.config.text import OcrSettings
from signsym.text import tesseract
from signsym.text.credibility import credible, line_confidence
from signsym.text.pages import Page
from signsym.text.words import Word, merge

SHRINK = 0.65  # Tesseract reads lines best, and fastest, at about 26 px
SURE = 0.85  # a line whose words all reach this confidence is not read again
LIKELY = -2.5  # nor is one with lower log odds
THINNER = (255 - 255 * np.linspace(1, 0, 256) ** 2).astype(np.uint8)


@dataclass
class Side:
    """A page one way up, and the words of each reading of it."""

    page: Page
    readings: list[list[Word]] = field(default_factory=list)

    @property
    def evidence(self) -> float:
        """About how many characters the first reading is sure of."""
        return sum(len(w.text) * w.confidence**3 for words in self.readings[:1] for w in words)


def read_pages(
    photographs: Sequence[Sequence[Page]], lines: bool, settings: OcrSettings
) -> list[list[Word]]:
    """The words of each photograph, from pages that are single `lines`, or else whole residuals."""
    scale, mode = (SHRINK, tesseract.LINE) if lines else (1, tesseract.SPARSE)

    def read(sides: list[Side]) -> None:
        pixels = [_shown(side, scale) for side in sides]
        found = tesseract.recognise(pixels, mode, settings.language, dark_ink=True)
        for side, words in zip(sides, found, strict=True):
            side.readings.append([word.scaled(1 / scale) for word in words])

    photos = [[(Side(page), Side(page.upside_down())) for page in pages] for pages in photographs]
    pairs = [pair for photo in photos for pair in photo]
    read([up for up, _ in pairs])
    again = [up for up, _ in pairs if settings.reread and _doubtful(up, lines and settings.context)]
    turned = [
        down for up, down in pairs if lines and settings.upside_down and _may_be_upside_down(up)
    ]
    read(again + turned)
    # One line upside down suggests more, and a short word reads well either way up.
    rest = [down for photo in photos if _has_turned(photo) for _, down in photo]
    read([down for down in rest if not down.readings or _doubtful(down, True)])
    righted = [[(b, a) for a, b in photo] if _is_inverted(photo) else photo for photo in photos]
    return [
        merge(word for expected, other in photo for word in _words(expected, other, settings))
        for photo in righted
    ]


def _shown(side: Side, scale: float) -> Array:
    """What Tesseract is given. For a second reading, the strokes are thinner."""
    pixels = cv2.resize(side.page.pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return THINNER[pixels] if side.readings else pixels


def _doubtful(side: Side, only_if_likely: bool) -> bool:
    unsure = min((word.confidence for word in side.readings[0]), default=0) < SURE
    return unsure and (side.page.log_odds > LIKELY or not only_if_likely)


def _may_be_upside_down(side: Side) -> bool:
    page = side.page
    if page.stacked or page.letters < 2:
        return False
    return page.steep or (page.log_odds > LIKELY and line_confidence(side.readings[0]) < 0.9)


def _has_turned(photo: list[tuple[Side, Side]]) -> bool:
    return any(_wins(down, up) and down.evidence > 2 for up, down in photo)


def _is_inverted(photo: list[tuple[Side, Side]]) -> bool:
    lead = sum(down.evidence - up.evidence for up, down in photo if up.page.log_odds > LIKELY)
    return _has_turned(photo) and lead > 0


def _wins(other: Side, expected: Side) -> bool:
    """Clutter reads as something either way up, so the unexpected way must be clearly better."""
    confidence = max(map(line_confidence, other.readings), default=0)
    lead = 1 if other.page.steep or confidence > 0.93 else 1.3
    return confidence > 0.7 and other.evidence > lead * expected.evidence


def _words(expected: Side, other: Side, settings: OcrSettings) -> list[Word]:
    side = other if _wins(other, expected) else expected
    return [
        side.page.place(word)
        for words in side.readings
        for word in credible(words, side.page, settings)
    ]
