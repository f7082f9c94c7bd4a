"""Section 3.1.3: the random forest, and its P(text) for every test scene."""

from functools import partial
from pathlib import Path

import numpy as np

from signsym.config.text import FeatureSettings, ForestSettings
from signsym.io.packs import write_pack
from signsym.runtime.parallel import each
from signsym.text.forest import train_forest
from signsym.text.reader import SeedModel
from stages.scene_cells import load_cells
from stages.scene_set import SceneSet


def main(
    out: Path,
    ingest_scenes: Path,
    extract_features: Path,
    features: FeatureSettings,
    forest: ForestSettings,
) -> None:
    scenes = SceneSet(ingest_scenes, features.side)
    grids, _ = load_cells(extract_features, scenes.test)
    forests = each(
        partial(train_forest, *load_cells(extract_features, scenes.train)),
        forest.levels().values(),
        "forests",
        size=1,
    )
    for level, trees in zip(forest.levels(), forests, strict=True):
        SeedModel(np.load(extract_features / "objectness.npy"), trees).save(out / f"{level}.model")
        write_pack(
            out / f"{level}.zip", zip(scenes.test, map(trees.text_probability, grids), strict=True)
        )
