"""Read each region; and while its reading is in doubt, read it again in another pose."""

from collections.abc import Iterator, Sequence
from functools import partial
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np
import shapely

from signsym.base import Array
from signsym.text.ppocr import networks
from signsym.text.ppocr.columns import columns
from signsym.text.ppocr.decoding import decode
from signsym.text.ppocr.detection import Region
from signsym.text.ppocr.languages import commonness
from signsym.text.ppocr.ribbons import Ribbon
from signsym.text.words import Word, is_text

SURE, DOUBTFUL, HOPELESS = 0.9, 0.7, 0.25  # of the recogniser's own confidence
CLEAR, LARGE = 0.8, 16  # the score and height from which a region is worth a second attempt
STEEP = 0.6  # the cosine below which a line may be read from either end
MAX_WIDTH = 8000  # of a strip
SQUEEZE = 0.85  # narrower strips are read sooner, and as well


class Pose(NamedTuple):
    """How a ribbon is shown to the recogniser: its margins, in heights, and how it is stretched."""

    along: float
    across: float
    stretch: float


LINE, WORD, WIDE = Pose(0, 0, SQUEEZE), Pose(0.3, 0.05, SQUEEZE), Pose(0.4, 0.12, 1.6)


class Reading(NamedTuple):
    """One attempt at a word, with what speaks for it."""

    word: Word  # its confidence is the recogniser's own
    ribbon: Ribbon
    weakest: float
    share: float
    commonness: float
    region: Region


def read_regions(image: Array, regions: Sequence[Region], language: str) -> list[Reading]:
    """All the readings worth keeping. They overlap, and confidence.py chooses among them.

    Lines come first, as they keep punctuation and give context. Regions that hold nothing but what
    has been read surely are not read again.
    """
    readings = list(_stacked(image, regions, language))
    sure = [reading for reading in readings if reading.word.confidence > SURE]
    shapes = [reading.word.shape for reading in sure]
    for region in sorted(regions, key=lambda r: (r.is_word, -r.score)):
        own = Word.within("", region.ribbon.outline).shape
        shared = {
            i: (own & shapes[i]).area for i in np.flatnonzero(shapely.intersects(own, shapes))
        }
        twins = [
            i
            for i, area in shared.items()
            if area > 0.7 * (own.area + shapes[i].area - area)
            and abs(sure[i].ribbon.length - region.ribbon.length) < 0.7 * region.ribbon.height
        ]
        if region.is_word and twins:
            readings.append(_moved(sure[twins[0]], region))
        elif region.is_word or sum(shared.values()) < 0.7 * own.area:
            found = _read_region(image, region, language)
            readings += found
            certain = [reading for reading in found if reading.word.confidence > SURE]
            sure += certain
            shapes += [reading.word.shape for reading in certain]
    return readings


def _stacked(image: Array, regions: Sequence[Region], language: str) -> Iterator[Reading]:
    """A table's digits and a list's A, B, C stand in columns too, but are no words."""
    for column in columns([region for region in regions if not region.is_word]):
        read = partial(_read, image, column, language, column.ribbon)
        for reading in (*read(Pose(0.1, 0, 1.3)), *read(Pose(0.3, 0.1, 1.8))):
            text = reading.word.text.lower()
            if len(text) > 2 and text.isalpha() and text not in ascii_lowercase:
                yield reading


def _moved(reading: Reading, region: Region) -> Reading:
    """The same text, in a word's own outline."""
    ribbon = region.ribbon
    ribbon = ribbon if ribbon.heading @ reading.ribbon.heading > 0 else ribbon.turned()
    word = Word.within(reading.word.text, ribbon.outline, reading.word.confidence)
    return reading._replace(word=word, ribbon=ribbon, region=region)


def _read_region(image: Array, region: Region, language: str) -> list[Reading]:
    read = partial(_read, image, region, language)
    ribbon, pose = region.ribbon, WORD if region.is_word else LINE
    clear = region.score > CLEAR and ribbon.height > LARGE
    found = read(ribbon, pose)
    if ribbon.heading[0] < STEEP:
        others = [ribbon.turned()]
        if ribbon.length < 3 * ribbon.height and _letters(found) < 3:
            others.append(ribbon.across())  # a lone character is taller than it is wide
        for other in others:
            again = read(other, pose)
            upright = other.heading[0] > STEEP and _letters(again) >= _letters(found)
            if _quality(again) > min(_quality(found), SURE if upright else 1):
                found, ribbon = again, other
    elif clear and not region.is_word and _quality(found) < DOUBTFUL:
        again = read(ribbon.turned(), pose)
        if _quality(again) > _quality(found) + 0.25 and _letters(again) > 2:
            found, ribbon = again, ribbon.turned()
    in_doubt = region.is_word and HOPELESS < _quality(found) < SURE
    # A wider view shows whether a lone character is part of something else.
    if clear and (in_doubt or (_letters(found) == 1 and _quality(found) > SURE)):
        slanted = STEEP < ribbon.heading[0] < 0.993 and len(ribbon.middle) == 2
        found += read(ribbon.sheared() if slanted else ribbon, WIDE)
    return found


def _read(image: Array, region: Region, language: str, ribbon: Ribbon, pose: Pose) -> list[Reading]:
    padded = ribbon.padded(pose.along, pose.across)
    width = pose.stretch * networks.HEIGHT * padded.length / padded.height
    width = min(MAX_WIDTH, networks.STRIDE * max(1, round(width / networks.STRIDE + 0.25)))
    frames = networks.frames(padded.unroll(image, width, networks.HEIGHT))
    margin = pose.along * ribbon.height / ribbon.length
    readings = []
    for token in decode(frames, partial(commonness, language=language)):
        start, end = (share * (1 + 2 * margin) - margin for share in (token.start, token.end))
        # What lies mostly in the margin belongs to a neighbour.
        if is_text(token.text) and min(end, 1) - max(start, 0) > 0.4 * (end - start):
            part = ribbon.part(max(start, 0), min(end, 1))
            common = commonness(token.text, language)
            raw = (token.weakest * token.share) ** 0.5 * (1 if common > 1 else 0.92)
            word = Word.within(token.text, part.outline, raw)
            readings.append(Reading(word, part, token.weakest, token.share, common, region))
    return readings


def _letters(readings: Sequence[Reading]) -> int:
    return sum(len(reading.word.text) for reading in readings)


def _quality(readings: Sequence[Reading]) -> float:
    """The mean confidence of the letters."""
    return sum(len(r.word.text) * r.word.confidence for r in readings) / max(_letters(readings), 1)
