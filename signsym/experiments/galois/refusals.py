"""How well a model of weighted concepts refuses, is calibrated, and rests on shared concepts."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

import cv2
import matplotlib
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from signsym.base import Array
from signsym.experiments.galois.protocol import Trial
from signsym.experiments.galois.samples import Samples
from signsym.experiments.outcomes import Outcomes, calibration_error
from signsym.experiments.tables import Cell
from signsym.symbols.recogniser import SymbolClassifier

WORDS = (
    "KITCHEN Bath HALL 12.50 Garage R47 100k Vout DN-80 STORE Note 3x4 Porch lift 2N3904".split()
)
FONTS = "DejaVuSerif", "STIXGeneralItalic"
SIGNS = "☎☂☃☘☠☢☣☤☯☸♞♜♛♠♣♨♫⚐⚒⚓⚔⚖⚗⚛✂✈✍✎✿❦"


def measure(
    model: SymbolClassifier, samples: Samples, counts: Array, trial: Trial
) -> Iterator[Cell]:
    """`counts` has a row for every sample."""
    everything = np.concatenate(list(trial.tests.values()))
    scores, shared = np.zeros((len(counts), len(model.classes_))), np.zeros(len(counts))
    scores[everything] = model.word_scores(counts[everything])
    shared[everything] = model.classifier_.shared_weight(counts[everything])
    right = model.classes_[scores.argmax(axis=1)] == samples.labels[: len(counts)]
    kept = right & model.accepted(scores)
    for name, rows in (trial.tests | {"all": everything}).items():
        error = calibration_error(scores[rows].max(axis=1), right[rows])
        found = {
            "right answers kept": samples.outcomes(rows, trial.repeat, kept[rows], right[rows]),
            "calibration error": Outcomes.plain(error, trial.repeat),
            "weight from 3 drawings or more": samples.outcomes(
                rows, trial.repeat, shared[rows].round(3)
            ),
        }
        yield from (Cell("symbol_refusals", name, column, cell) for column, cell in found.items())
    for kind, images in strangers().items():
        names = [f"{kind} {i}" for i in range(len(images))]
        refused = ~model.accepted(model.predict_proba(images))
        for row in (kind, "all"):
            outcomes = Outcomes.of(names, names, refused, repeat=trial.repeat)
            yield Cell("symbol_strangers", row, "refused", outcomes)


@lru_cache(1)
def strangers() -> dict[str, list[Array]]:
    """Images of no class, of other kinds than a model learns from. Never tune on them."""
    rng = np.random.default_rng(0)
    return {
        "words in serif type": [_typeset(word, font) for word in WORDS for font in FONTS],
        "pictograms": [_typeset(sign, "DejaVuSans") for sign in SIGNS],
        "hatched walls": [_hatched_wall(rng) for _ in range(30)],
        "curved wires": [_curved_wires(rng) for _ in range(30)],
    }


def _typeset(text: str, font: str) -> Array:
    file = Path(matplotlib.get_data_path(), "fonts", "ttf", f"{font}.ttf")
    face = ImageFont.truetype(file, 72, layout_engine=ImageFont.Layout.BASIC)
    page = Image.new("L", (int(face.getlength(text)) + 40, 130), 255)
    ImageDraw.Draw(page).text((20, 20), text, 0, face)
    return np.array(page)


def _hatched_wall(rng: Generator) -> Array:
    """A stretch of wall, or a corner."""
    y, x = np.mgrid[:200, :200]
    (left, top), width = rng.integers(20, 100, 2), rng.integers(25, 60)
    wall = (y >= top) & (y < top + width)
    if rng.random() < 0.5:
        wall = (wall & (x >= left)) | ((x >= left) & (x < left + width) & (y >= top))
    inside = cv2.erode(wall.view(np.uint8), np.ones((7, 7), np.uint8)).view(bool)
    return ~(wall & (~inside | ((x + y) % rng.integers(12, 30) < 3))) * np.uint8(255)


def _curved_wires(rng: Generator) -> Array:
    page, t = np.full((200, 200), 255, np.uint8), np.linspace(0, 1, 50)[:, None]
    for a, b, c, d in rng.uniform(0, 200, (rng.integers(1, 4), 4, 2)):
        curve = (1 - t) ** 3 * a + 3 * t * (1 - t) ** 2 * b + 3 * t**2 * (1 - t) * c + t**3 * d
        cv2.polylines(page, [curve.astype(np.int32)], False, 0, 3)
    return page
