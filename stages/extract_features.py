"""Section 3.1: colour boosting, curvature, both boundary priors, objectness and RGB."""

from functools import partial
from pathlib import Path

import numpy as np

from signsym.base import Array
from signsym.config.text import FeatureSettings
from signsym.io.packs import write_pack
from signsym.text.cues import extract_features
from signsym.text.forest import cell_labels
from signsym.text.objectness import cue_counts, fit_objectness
from signsym.text.words import Case, box_mask
from stages.scene_set import SceneSet


def main(out: Path, ingest_scenes: Path, features: FeatureSettings) -> None:
    scenes = SceneSet(ingest_scenes, features.side)
    log_odds = fit_objectness(scenes.map(count_cues, scenes.train, "objectness"))
    np.save(out / "objectness.npy", log_odds)
    write_pack(
        out / "cells.zip",
        enumerate(
            scenes.map(partial(cells, log_odds, features), range(len(scenes.rows)), "features")
        ),
    )


def count_cues(cases: list[Case]) -> list[Array]:
    return [cue_counts(case.image, np.array([word.box for word in case.words])) for case in cases]


def cells(log_odds: Array, settings: FeatureSettings, cases: list[Case]) -> list[Array]:
    """Each cell's eight features, then its label."""
    grids = [extract_features(case.image, log_odds, settings) for case in cases]
    return [
        np.dstack([grid, cell_labels(box_mask(case.words, case.image.shape), grid)])
        for case, grid in zip(cases, grids, strict=True)
    ]
