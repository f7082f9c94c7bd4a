"""Which of Tesseract's languages the recogniser can spell, and how common each word is in them."""

import math
import re
from functools import cache

SPELT = """afr aze bos bre cat ceb ces chi_sim chi_sim_vert chi_tra chi_tra_vert cos cym dan deu eng
epo est eus fao fil fin fra fry gla gle glg hat hrv hun ind isl ita jav jpn jpn_vert kmr lat lav lit
ltz mlt mri msa nld nor oci pol por que ron slk slv spa sqi sun swa swe ton tur uzb script/Latin
script/HanS script/HanT script/Japanese""".split()
NUMBER = 3.5  # as common as a usual word
PUNCTUATION = re.compile(r"[^\w'’]+")


def foreign(language: str) -> bool:
    """Whether any language of "eng+rus" has letters that the recogniser lacks."""
    return any(name not in SPELT for name in language.split("+"))


def is_han(word: str) -> bool:
    """Whether it has Han or kana, which come last in the recogniser's alphabet."""
    return max(word) >= "\u3040"


def commonness(word: str, language: str) -> float:
    """A word's Zipf frequency up to 5, or 0 if it is unknown. Of "drive-in", the rarer part's.

    >>> [commonness(word, "eng") for word in ("The", "H0TEL", "1984")]
    [5, 0, 3.5]
    """
    parts = [part for part in PUNCTUATION.split(word.casefold().replace("’", "'")) if part]
    return min((_zipf(part, language) for part in parts), default=NUMBER)


def _zipf(word: str, language: str) -> float:
    # Han and kana are written without spaces, so no list of words applies.
    if word.isdecimal() or is_han(word):
        return NUMBER
    frequency = max(listed.get(word, 1e-9) for listed in _lists(language))
    # Nearly any two or three letters are some abbreviation, so short words must be commoner.
    zipf = math.log10(frequency) + 9 - max(0, 4 - len(word))
    return max(0, min(zipf, 5, len(word) + 2))


@cache
def _lists(language: str) -> list[dict[str, float]]:
    """English is on signs everywhere."""
    import langcodes
    import wordfreq

    codes = {
        langcodes.standardize_tag(name)
        for name in language.split("+")
        if name in SPELT and len(name) == 3
    }
    listed = (codes | {"en"}) & set(wordfreq.available_languages()) - {"ja"}
    return [wordfreq.get_frequency_dict(code) for code in sorted(listed)]
