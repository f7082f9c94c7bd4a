"""Tesseract reads the regions, unrolled, for languages whose letters the recogniser lacks."""

from collections.abc import Sequence

from signsym.base import Array
from signsym.io.images import to_grey
from signsym.text import tesseract
from signsym.text.ppocr.detection import Region
from signsym.text.ppocr.languages import commonness
from signsym.text.ppocr.recognition import MAX_WIDTH
from signsym.text.ppocr.ribbons import Ribbon
from signsym.text.words import Word, merge

HEIGHT = 56
LEAST = 0.5  # of Tesseract's confidence
UPRIGHT = 1.15  # how much better a region must read upside down


def with_other_scripts(
    words: Sequence[Word], image: Array, regions: Sequence[Region], language: str
) -> list[Word]:
    """Join Tesseract's words to the recogniser's, which sees Latin letters in any script."""
    theirs = merge(_by_tesseract(to_grey(image), regions, language))
    known = [word for word in words if _is_known(word, theirs, language)]
    return merge([*known, *(word for word in theirs if not rivals(word, known))])


def _is_known(word: Word, theirs: Sequence[Word], language: str) -> bool:
    """Whether it is a real word or number, and not a look-alike, as TAK is of the Russian ТАК."""
    there = rivals(word, theirs)
    other = max((rival.confidence for rival in there if not rival.text.isascii()), default=0)
    part = any(len(rival.text) > len(word.text) + 1 for rival in there)
    return commonness(word.text, language) > 3 and other < min(0.88, word.confidence) and not part


def rivals(word: Word, others: Sequence[Word]) -> list[Word]:
    """Those that are in its place."""
    own = word.shape
    return [w for w in others if (own & w.shape).area > 0.5 * min(own.area, w.shape.area)]


def _by_tesseract(grey: Array, regions: Sequence[Region], language: str) -> list[Word]:
    ribbons = [r for region in regions for r in (region.ribbon, region.ribbon.turned())]
    padded = [ribbon.padded(0.3, 0.12) for ribbon in ribbons]
    widths = [min(MAX_WIDTH, round(HEIGHT * r.length / r.height)) for r in padded]
    strips = [r.unroll(grey, width, HEIGHT) for r, width in zip(padded, widths, strict=True)]
    pages = tesseract.recognise(strips, tesseract.LINE, language)
    lines = [
        [_placed(word, ribbon, width) for word in page if word.confidence >= LEAST]
        for page, ribbon, width in zip(pages, padded, widths, strict=True)
    ]
    return [
        word
        for upright, turned in zip(lines[::2], lines[1::2], strict=True)
        for word in (turned if _weight(turned) > UPRIGHT * _weight(upright) else upright)
    ]


def _placed(word: Word, ribbon: Ribbon, width: int) -> Word:
    part = ribbon.part(word.box[0] / width, word.box[2] / width).padded(0, -0.1)
    return Word.within(word.text, part.outline, word.confidence)


def _weight(words: Sequence[Word]) -> float:
    return sum(word.confidence**2 * len(word.text) for word in words)
