"""Table 1 as an ablation, and the out-of-bag curve behind the choice of 100 trees."""

from functools import partial

import numpy as np
from sklearn.metrics import roc_auc_score

from signsym.base import Array
from signsym.config.text import ForestSettings
from signsym.experiments.context.scenes import SceneSet
from signsym.experiments.outcomes import Outcomes
from signsym.experiments.pipeline.stage import Stage
from signsym.experiments.tables import Cell, write_results
from signsym.io.packs import Pack
from signsym.runtime.parallel import each
from signsym.text.cues import CUES
from signsym.text.forest import Forest, grow_trees, out_of_bag_errors, sample_pixels

PARTS = 10_000  # in which an image's AUC is counted
LEFT_OUT = {
    "all cues": (),
    **{f"without {name}": columns for name, columns in CUES.items()},
    "without both colour cues": CUES["colour boosting"] + CUES["boundary prior + colour"],
    "without both curvature cues": CUES["curvature"] + CUES["boundary prior + curvature"],
}


def main(stage: Stage) -> None:
    scenes = SceneSet(stage.inputs["ingest_scenes"])
    pack, settings = Pack(stage.inputs["extract_features"] / "cells.zip"), stage.params.forest
    # An image's AUC needs cells of both kinds.
    mixed = [i for i in scenes.test if np.ptp(pack[i][..., -1])]
    pixels = sample_pixels(pack.take(scenes.train), settings)
    work = partial(measure, *pixels, list(pack.take(mixed)), settings)
    cells = []
    for name, (whole, half, errors) in zip(
        LEFT_OUT, each(work, LEFT_OUT.values(), "forests", size=1), strict=True
    ):
        cells.append(Cell("cues", name, "pixel AUC", scenes.outcomes(mixed, whole, PARTS)))
        cells.append(Cell("cues", name, "out-of-bag error", Outcomes.plain(errors[-1])))
        if name == "all cues":
            cells.append(
                Cell("cues", "half the trees", "pixel AUC", scenes.outcomes(mixed, half, PARTS))
            )
            shown = [n for n in range(1, len(errors) + 1) if n in (1, 2, 3, 5, 7) or n % 10 == 0]
            cells += [
                Cell("out_of_bag", n, "out-of-bag error", Outcomes.plain(errors[n - 1]))
                for n in shown
            ]
    write_results(stage.out, cells)


def measure(
    x: Array, y: Array, grids: list[Array], settings: ForestSettings, columns: tuple[int, ...]
) -> tuple[list[float], list[float], Array]:
    """Without some columns: each image's AUC, the same by half the trees, and the errors."""
    x = np.delete(x, columns, axis=1)
    fitted = grow_trees(x, y, settings)
    forest = Forest.from_sklearn(fitted)
    half = Forest(forest.nodes, forest.roots[: (settings.trees + 1) // 2])

    def auc(trees: Forest, grid: Array) -> float:
        probability = trees.text_probability(np.delete(grid[..., :-1], columns, axis=2))
        return round(PARTS * roc_auc_score(grid[..., -1].ravel(), probability.ravel()))

    aucs = [auc(forest, grid) for grid in grids], [auc(half, grid) for grid in grids]
    return *aucs, out_of_bag_errors(fitted, x, y)
