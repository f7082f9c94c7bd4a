"""Rebuild the seed model in the package: python -m tools.seed_model runs/real

It is the default forest, kept small by larger leaves, on that project's training scenes.
"""

import sys
from pathlib import Path

import numpy as np

from signsym.config.params import load_params
from signsym.text.forest import train_forest
from signsym.text.reader import PACKAGED, SeedModel
from stages.scene_cells import load_cells
from stages.scene_set import SceneSet


def rebuild(project: Path) -> None:
    params, work = load_params(project / "params.yaml"), project / "work"
    cells = load_cells(
        work / "extract_features", SceneSet(work / "ingest_scenes", params.features.side).train
    )
    forest = train_forest(*cells, params.forest.but(trees=60, min_leaf=4))
    SeedModel(np.load(work / "extract_features" / "objectness.npy"), forest).save(PACKAGED)
    print(f"{PACKAGED.name}: {PACKAGED.stat().st_size:,} bytes")


if __name__ == "__main__":
    rebuild(Path(sys.argv[1]))
