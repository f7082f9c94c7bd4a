"""Section 4.1's timings: each step on test scenes at working size, on one core."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np

from signsym.config.text import (
    ReadSettings,
)
from signsym.experiments.tables import write_table
from signsym.text import cues
from signsym.text.background import remove_background
from signsym.text.objectness import objectness
from signsym.text.ocr import read_pages
from signsym.text.pages import make_pages
from signsym.text.reader import SeedModel
from signsym.text.words import Case
from stages.scene_set import SceneSet


def main(
    out: Path,
    ingest_scenes: Path,
    train_forest: Path,
    paper_reading: ReadSettings,
) -> None:
    scenes = SceneSet(ingest_scenes, paper_reading.features.side)
    sample = scenes.test[:: len(scenes.test) // 30 + 1]
    times = list(
        scenes.map(
            partial(time_steps, SeedModel.load(train_forest / "default.model"), paper_reading),
            sample,
            "timing",
        )
    )
    write_table(
        out,
        "timing_text",
        {step: {"ms an image": np.mean([t[step] for t in times])} for step in times[0]},
        "step",
    )


def time_steps(
    model: SeedModel, settings: ReadSettings, cases: list[Case]
) -> list[dict[str, float]]:
    times = {}

    def timed(step: str, function: Callable[..., Any], *columns: list[Any]) -> list[Any]:
        function(*(column[0] for column in columns))  # loads its compiled code
        start = perf_counter()
        results = list(map(function, *columns))
        times[step] = 1000 * (perf_counter() - start) / len(cases)
        return results

    images = [case.image for case in cases]
    timed(
        "objectness",
        lambda image: objectness(image, model.objectness, settings.features.windows),
        images,
    )
    timed("colour boosting", cues.colour_boosting, images)
    timed("curvature", cues.curvature, images)
    grids = timed(
        "all features",
        lambda image: cues.extract_features(image, model.objectness, settings.features),
        images,
    )
    probabilities = timed("forest", model.forest.text_probability, grids)
    residuals = timed(
        "reconstruction",
        partial(remove_background, settings=settings.background),
        images,
        probabilities,
    )
    pages = timed(
        "lines", lambda left, p: make_pages(left, p, settings.lines)[0], residuals, probabilities
    )
    timed("OCR", lambda batch: read_pages(batch, settings.lines.group, settings.ocr), [pages])
    return [times] * len(cases)
