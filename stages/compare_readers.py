"""Table 2's other rows: Tesseract alone, reference [5], and the paper's method taken literally."""

from functools import partial
from pathlib import Path

from signsym.config.text import FeatureSettings, OcrSettings, ReadSettings
from signsym.experiments.context.reading import (
    Method,
    border_seeded,
    count_reading,
    proposed,
    tesseract_alone,
)
from signsym.experiments.context.scoring import rates_with_intervals
from signsym.experiments.tables import write_table
from signsym.io.packs import Pack
from signsym.text.tesseract import AUTOMATIC, SPARSE
from stages.scene_set import SceneSet


def main(
    out: Path, ingest_scenes: Path, train_forest: Path, features: FeatureSettings, ocr: OcrSettings
) -> None:
    scenes = SceneSet(ingest_scenes, features.side)
    literal = ReadSettings(features=features, ocr=ocr).literal()
    methods: dict[str, Method] = {
        "Tesseract alone, psm 3": partial(tesseract_alone, AUTOMATIC, ocr.language),
        "Tesseract alone, psm 11": partial(tesseract_alone, SPARSE, ocr.language),
        "border seeds [5]": partial(border_seeded, literal),
        "proposed (literal)": partial(proposed, literal),
    }
    rows, probabilities = {}, Pack(train_forest / "literal.zip")
    for name, method in methods.items():
        counts = list(scenes.map(partial(count_reading, method), scenes.test, name, probabilities))
        rows[name] = rates_with_intervals(counts, scenes.digests(scenes.test))
    write_table(out, "readers", rows, "method")
