"""The probability that a reading is right: a logistic regression, fitted by tools/calibrate.py."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import shapely
from scipy.special import expit

from signsym.text.ppocr.recognition import Reading
from signsym.text.words import Word, fold

WEIGHTS = Path(__file__).with_name("confidence.json")


def calibrated(readings: Sequence[Reading]) -> list[Word]:
    """Each reading's word, with the probability that its text and its outline are both right."""
    weights = _weights()
    odds = [sum(weights[name] * value for name, value in row.items()) for row in evidence(readings)]
    return [
        reading.word._replace(confidence=float(chance))
        for reading, chance in zip(readings, expit(odds), strict=True)
    ]


def unbeaten(words: Sequence[Word]) -> list[Word]:
    """Without those that a surer word covers, however many more letters they claim."""
    return [
        word
        for word, others in zip(words, _overlapping(words), strict=True)
        if not any(
            covered > 0.75 and words[j].confidence > word.confidence + 0.2
            for j, covered in others.items()
        )
    ]


def evidence(readings: Sequence[Reading]) -> list[dict[str, float]]:
    """What is known of each reading: by itself, and from the others in its place."""
    overlapping = _overlapping([reading.word for reading in readings])
    return [
        _evidence(reading, [readings[j] for j in others])
        for reading, others in zip(readings, overlapping, strict=True)
    ]


def _evidence(reading: Reading, others: Sequence[Reading]) -> dict[str, float]:
    text, ribbon, region = _spelling(reading), reading.ribbon, reading.region
    same = [other for other in others if _spelling(other) == text]
    longer = [other.word.confidence for other in others if len(_spelling(other)) > len(text)]
    shortness = 1 / len(text) if text[0].isalnum() else 1 / 3  # & stands for a word
    pitch = np.log(ribbon.length / ribbon.height / len(text))
    lowest = min(other.ribbon.height for other in (reading, *same))
    return {
        "constant": 1,
        "weakest letter": reading.weakest,
        "doubt": np.log(1.003 - min(reading.word.confidence, 1)),
        "share of spellings": reading.share,
        "commonness": reading.commonness,
        "number": len(text) > 2 and any(map(str.isdigit, text)),
        "shortness": shortness,
        "short and in doubt": shortness * (1 - reading.weakest),
        "short and faint": shortness * (1 - region.score),
        "short beside a longer rival": shortness * max(longer, default=0),
        "longer rival": max(longer, default=0) ** 2,
        "region's score": region.score,
        "smallness": 16 / max(ribbon.height, 8),
        "sparse letters": max(0, pitch),
        "crowded letters": max(0, -1 - pitch),
        "support": np.log1p(sum(other.word.confidence for other in same)),
        "taller than its support": np.log(ribbon.height / lowest),
    }


def _spelling(reading: Reading) -> str:
    return fold(reading.word.text) or reading.word.text


def _overlapping(words: Sequence[Word]) -> list[dict[int, float]]:
    """For each word, the others in its place, with the share of it that each covers."""
    shapes = np.array([word.shape for word in words], object)
    areas = shapely.area(shapes)
    one, other = shapely.STRtree(shapes).query(shapes)
    shared = shapely.area(shapely.intersection(shapes[one], shapes[other]))
    found: list[dict[int, float]] = [{} for _ in words]
    for i, j, area in zip(one, other, shared, strict=True):
        if i != j and area > 0.5 * min(areas[i], areas[j]):
            found[i][j] = area / areas[i]
    return found


@cache
def _weights() -> dict[str, float]:
    return json.loads(WEIGHTS.read_text())
