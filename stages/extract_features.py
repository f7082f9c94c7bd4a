"""Section 3.1: colour boosting, curvature, both boundary priors, objectness and RGB."""

import numpy as np

from signsym.experiments.context.scenes import SceneSet
from signsym.experiments.pipeline.stage import Stage
from signsym.io.packs import write_pack
from signsym.text import training


def main(stage: Stage) -> None:
    scenes = SceneSet(stage.inputs["ingest_scenes"])
    features = stage.params.features
    objectness = training.learn_objectness(scenes.take(scenes.train), features)
    np.save(stage.out / "objectness.npy", objectness)
    cells = training.label_cells(scenes.take(range(len(scenes.rows))), objectness, features)
    write_pack(stage.out / "cells.zip", enumerate(cells))
