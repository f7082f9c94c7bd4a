"""Section 3.1.3: the random forest, and every scene's P(text) from one that has not seen it."""

from signsym.experiments.context.scenes import SceneSet
from signsym.experiments.pipeline.stage import Stage
from signsym.io.packs import Pack, write_pack
from signsym.text import training


def main(stage: Stage) -> None:
    scenes = SceneSet(stage.inputs["ingest_scenes"])
    cells = Pack(stage.inputs["extract_features"] / "cells.zip")
    forest, held_out = training.train_forests(list(cells.take(scenes.train)), stage.params.forest)
    tested = [forest.text_probability(grid[..., :-1]) for grid in cells.take(scenes.test)]
    write_pack(
        stage.out / "probabilities.zip",
        zip(scenes.train + scenes.test, held_out + tested, strict=True),
    )
    write_pack(stage.out / "forest.zip", vars(forest).items(), compress=True)
