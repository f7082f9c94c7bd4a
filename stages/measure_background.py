"""Section 4.1: background removed, and what the paper could not measure: text pixels kept."""

from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import Any

import numpy as np

from signsym.experiments.context.reading import count_pixels
from signsym.experiments.context.scenes import SceneSet
from signsym.experiments.pipeline.stage import Stage
from signsym.experiments.tables import Cell, write_results
from signsym.io.packs import Pack
from signsym.text.readers.tesseract import Engine
from signsym.text.seeds import SeedModel


def main(stage: Stage) -> None:
    scenes = SceneSet(stage.inputs["ingest_scenes"])
    seeds = SeedModel.load(stage.inputs["fit_lines"] / "seeds.model")
    probabilities = Pack(stage.inputs["train_forest"] / "probabilities.zip")
    params = stage.params

    def measure(rows: dict[tuple[str, Any], float], indices: list[int]) -> Iterator[Cell]:
        """`rows` gives the seed threshold of each table and row."""
        readers = [Engine(params.but(background={"threshold": t}), seeds) for t in rows.values()]
        work = partial(count_pixels, readers)
        counts = list(scenes.map(work, indices, params.features.side, probabilities, "background"))
        for (table, row), found in zip(rows, np.transpose(counts, (1, 2, 0)), strict=True):
            yield Cell(table, row, "background removed", scenes.outcomes(indices, *found[:2]))
            if found[3].any():
                yield Cell(table, row, "text kept", scenes.outcomes(indices, *found[2:]))

    threshold = params.background.threshold
    # Both shares of a row come from the same images.
    masked = [i for i in scenes.train if scenes.masks.get(i)] or scenes.train
    curve = {("background_curve", t): t for t in params.text_study.thresholds}
    tested = measure({("background", "test images"): threshold}, scenes.test)
    held_out = measure({("background", "held-out training images"): threshold} | curve, masked)
    write_results(stage.out, chain(tested, held_out))
