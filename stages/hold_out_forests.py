"""P(text) for every training scene, from a forest that did not train on it."""

from functools import partial
from pathlib import Path

import numpy as np

from signsym.base import Array
from signsym.config.text import FeatureSettings, ForestSettings, TextStudySettings
from signsym.io.packs import write_pack
from signsym.learning.folds import assign_folds
from signsym.runtime.parallel import each
from signsym.text.forest import train_forest
from stages.scene_cells import load_cells
from stages.scene_set import SceneSet


def main(
    out: Path,
    ingest_scenes: Path,
    extract_features: Path,
    features: FeatureSettings,
    forest: ForestSettings,
    text_study: TextStudySettings,
) -> None:
    scenes = SceneSet(ingest_scenes, features.side)
    folds = assign_folds(
        np.zeros(len(scenes.train)), np.array(scenes.digests(scenes.train)), text_study.folds
    )
    jobs = [
        (settings, folds == fold)
        for settings in forest.levels().values()
        for fold in np.unique(folds)
    ]
    results = list(
        each(
            partial(held_out, *load_cells(extract_features, scenes.train)), jobs, "forests", size=1
        )
    )
    for level, parts in zip(
        forest.levels(), (results[: len(jobs) // 2], results[len(jobs) // 2 :]), strict=True
    ):
        write_pack(
            out / f"{level}.zip", ((scenes.train[i], p) for part in parts for i, p in part.items())
        )


def held_out(
    grids: list[Array], labels: list[Array], job: tuple[ForestSettings, Array]
) -> dict[int, Array]:
    settings, held = job
    others = np.flatnonzero(~held)
    trees = train_forest([grids[i] for i in others], [labels[i] for i in others], settings)
    return {int(i): trees.text_probability(grids[i]) for i in np.flatnonzero(held)}
