"""Not in the paper, where ABBYY does it: the weights that tell a line of text from clutter."""

import numpy as np

from signsym.experiments.context.scenes import SceneSet
from signsym.experiments.pipeline.stage import Stage
from signsym.io.packs import Pack
from signsym.text import training
from signsym.text.forest import Forest
from signsym.text.reader import TextReader
from signsym.text.seeds import SeedModel


def main(stage: Stage) -> None:
    scenes = SceneSet(stage.inputs["ingest_scenes"])
    trained = stage.inputs["train_forest"]
    held_out = Pack(trained / "probabilities.zip").take(scenes.train)
    weights = training.fit_line_weights(scenes.take(scenes.train), held_out, stage.params)
    objectness = np.load(stage.inputs["extract_features"] / "objectness.npy")
    seeds = SeedModel(objectness, Forest(**np.load(trained / "forest.zip")), weights)
    TextReader().with_seeds(seeds).save(stage.out / "seeds.model")
