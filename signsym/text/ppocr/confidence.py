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


def evidence(readings: Sequence[Reading]) -> list[dict[str, float]]:
    """What is known of each reading: by itself, and from the others in its place."""
    shapes = np.array([reading.word.shape for reading in readings], object)
    areas, tree = shapely.area(shapes), shapely.STRtree(shapes)
    texts = [fold(reading.word.text) or reading.word.text for reading in readings]
    rows = []
    for i, (reading, text) in enumerate(zip(readings, texts, strict=True)):
        near = tree.query(shapes[i])
        shared = shapely.area(shapely.intersection(shapes[i], shapes[near]))
        others = [j for j in near[shared > 0.5 * np.minimum(areas[i], areas[near])] if j != i]
        same = [j for j in others if texts[j] == text]
        longer = [j for j in others if len(texts[j]) > len(text)]
        rest = [j for j in others if j not in same + longer]
        support, longer_rival, rival = (
            [readings[j].word.confidence for j in group] for group in (same, longer, rest)
        )
        ribbon = reading.ribbon
        rows.append(
            {
                "constant": 1,
                "weakest letter": reading.weakest,
                "doubt": np.log(1.003 - min(reading.word.confidence, 1)),
                "share of spellings": reading.share,
                "commonness": reading.commonness,
                "number": len(text) > 2 and any(map(str.isdigit, text)),
                "shortness": 1 / len(text),
                "short and in doubt": (1 - reading.weakest) / len(text),
                "short beside a longer rival": bool(longer) / len(text),
                "short in good company": reading.company * (len(text) < 3),
                "short and faint": (1 - reading.region.score) / len(text),
                "region's score": reading.region.score,
                "from a word's region": reading.region.is_word,
                "smallness": 16 / max(ribbon.height, 8),
                "sparseness": max(0, np.log(ribbon.length / ribbon.height / len(text))),
                "support": np.log1p(sum(support)),
                "longer rival": max(longer_rival, default=0) ** 2,
                "other rival": max(rival, default=0) ** 2,
                "larger than support": np.log(areas[i] / np.exp(np.log(areas[[i, *same]]).mean())),
            }
        )
    return rows


def calibrated(readings: Sequence[Reading]) -> list[Word]:
    """Each reading's word, with the probability that its text and its outline are both right."""
    weights = _weights()
    odds = [sum(weights[name] * value for name, value in row.items()) for row in evidence(readings)]
    return [
        reading.word._replace(confidence=float(chance))
        for reading, chance in zip(readings, expit(odds), strict=True)
    ]


@cache
def _weights() -> dict[str, float]:
    return json.loads(WEIGHTS.read_text())
