"""Table 1 as an ablation, and the out-of-bag curve behind the choice of 100 trees."""

from functools import partial
from pathlib import Path

import numpy as np
from sklearn.metrics import roc_auc_score

from signsym.base import Array
from signsym.config.text import (
    ForestSettings,
    ReadSettings,
)
from signsym.experiments.context.reading import count_reading, proposed
from signsym.experiments.context.scoring import character_rates
from signsym.experiments.tables import write_table
from signsym.runtime.parallel import each
from signsym.text.cues import CUES
from signsym.text.forest import Forest, grow_trees, out_of_bag_errors, sample_pixels
from stages.scene_cells import load_cells
from stages.scene_set import SceneSet


def main(
    out: Path,
    ingest_scenes: Path,
    extract_features: Path,
    paper_reading: ReadSettings,
    forest: ForestSettings,
) -> None:
    scenes = SceneSet(ingest_scenes, paper_reading.features.side)
    method = partial(proposed, paper_reading)
    grids, labels = load_cells(extract_features, scenes.test)
    left_out = {"all cues": (), **{f"without {name}": columns for name, columns in CUES.items()}}
    pixels = sample_pixels(*load_cells(extract_features, scenes.train), forest)
    forests = list(
        each(partial(predict_without, *pixels, grids, forest), left_out.values(), "forests", size=1)
    )
    rows = {}
    for name, (probabilities, errors) in zip(left_out, forests, strict=True):
        auc = roc_auc_score(
            *(
                np.concatenate([grid.ravel() for grid in each_image])
                for each_image in (labels, probabilities)
            )
        )
        counts = scenes.map(
            partial(count_reading, method),
            scenes.test,
            name,
            dict(zip(scenes.test, probabilities, strict=True)),
        )
        rows[name] = {
            "out-of-bag error": errors[-1],
            "pixel AUC": 100 * auc,
            **character_rates(list(counts)),
        }
    write_table(out, "cues", rows, "features")
    shown = sorted(
        {
            n
            for n in (1, 2, 3, 5, 7, *range(10, forest.trees, 10), forest.trees)
            if n <= forest.trees
        }
    )
    write_table(
        out, "out_of_bag", {n: {"out-of-bag error": forests[0][1][n - 1]} for n in shown}, "trees"
    )


def predict_without(
    x: Array, y: Array, grids: list[Array], settings: ForestSettings, columns: tuple[int, ...]
) -> tuple[list[Array], Array]:
    x = np.delete(x, columns, axis=1)
    fitted = grow_trees(x, y, settings)
    trees = Forest.from_sklearn(fitted)
    return [
        trees.text_probability(np.delete(grid, columns, axis=2)) for grid in grids
    ], out_of_bag_errors(fitted, x, y)
