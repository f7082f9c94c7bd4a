"""From an image to its words: detect, recognise, weigh the readings, and keep the best."""

from collections.abc import Sequence

import numpy as np

from signsym.base import Array
from signsym.text.ppocr.confidence import calibrated, unbeaten
from signsym.text.ppocr.detection import find_regions
from signsym.text.ppocr.languages import foreign, is_han
from signsym.text.ppocr.other_scripts import with_other_scripts
from signsym.text.ppocr.recognition import read_regions
from signsym.text.words import Word, merge, reading_order

LEAST = 0.2  # the confidence below which a word is left out
SHAPES = set("个一二三十口丨")  # with no other Han in sight, these are arrows, bars and frames


def read_words(image: Array, sides: Sequence[int], language: str = "eng") -> list[Word]:
    """The words in reading order, with outlines in the image's pixels.

    Parameters
    ----------
    image : (height, width, 3) uint8, RGB.
    sides : the longer sides at which the detector looks first.
    language : as Tesseract names it, such as "deu" or "eng+rus".
    """
    words = _as_it_stands(image, sides, language)
    # In a picture that lies on its side or head, only the long words show that it does.
    tilt = np.angle(sum(_weight(word) * _heading(word) for word in words if len(word.text) > 2))
    if abs(tilt) > np.radians(65):
        quarters = round(tilt / (np.pi / 2))
        turned = np.ascontiguousarray(np.rot90(image, quarters))
        again = _as_it_stands(turned, sides, language)
        if sum(map(_weight, again)) > 0.8 * sum(map(_weight, words)):
            return reading_order(_turned_back(w, quarters, turned, image) for w in again)
    return words


def _as_it_stands(image: Array, sides: Sequence[int], language: str) -> list[Word]:
    regions = find_regions(image, sides)
    words = calibrated(read_regions(image, regions, language))
    words = merge(unbeaten([word for word in words if word.confidence >= LEAST]))
    if not any(is_han(word.text) and word.text not in SHAPES for word in words):
        words = [word for word in words if word.text not in SHAPES]
    return with_other_scripts(words, image, regions, language) if foreign(language) else words


def _weight(word: Word) -> float:
    return word.confidence * len(word.text)


def _heading(word: Word) -> complex:
    top = word.outline[: len(word.outline) // 2] @ [1, 1j]
    return np.exp(1j * np.angle(top[-1] - top[0]))


def _turned_back(word: Word, quarters: int, turned: Array, image: Array) -> Word:
    before, after = (complex(a.shape[1], a.shape[0]) / 2 for a in (turned, image))
    points = (word.outline @ [1, 1j] - before) * 1j**quarters + after
    return Word.within(word.text, np.column_stack([points.real, points.imag]), word.confidence)
