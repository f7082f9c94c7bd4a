"""Which of Tesseract's words to believe. Clutter reads as scraps, and railings as "IlIl"."""

from collections.abc import Sequence

from signsym.config.text import OcrSettings
from signsym.text.pages import Page
from signsym.text.words import Word, fold

# The confidence lost by a word of so few distinct letters and digits: alone, and in its line.
SHORT = {0: 0.5, 1: 0.5, 2: 0.5, 3: 0.25}
SHORT_IN_CONTEXT = {0: 0.35, 1: 0.35, 2: 0.27, 3: 0.17}
BARS, BAR_WORDS = set("il1tj"), ("1", "i", "11", "it")


def credible(words: Sequence[Word], page: Page, settings: OcrSettings) -> list[Word]:
    """Of the words of one reading of a page. A likely page vouches for them."""
    line = line_confidence(words)

    def belief(word: Word) -> float:
        text = fold(word.text)
        bars = 0.4 * (bool(text) and set(text) <= BARS and text not in BAR_WORDS)
        if not (settings.context and page.letters):
            return (
                word.confidence + 0.1 * min(page.log_odds, 4) - SHORT.get(len(set(text)), 0) - bars
            )
        is_digit = page.letters == 1 and word.text.isdigit()
        doubt = (0.2 if is_digit else SHORT_IN_CONTEXT.get(len(set(text)), 0)) + bars
        return 0.7 * word.confidence + 0.3 * line + 0.09 * min(page.log_odds, 1) - doubt

    return [
        word for word in words if not settings.confidence or belief(word) >= settings.confidence
    ]


def line_confidence(words: Sequence[Word]) -> float:
    """The mean over the characters."""
    characters = sum(len(word.text) for word in words)
    return sum(word.confidence * len(word.text) for word in words) / max(characters, 1)
