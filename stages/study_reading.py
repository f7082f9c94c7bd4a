"""Figs. 2 to 4 and section 4.1's timings; what our choices are worth, and where reading fails."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from signsym.base import Array
from signsym.experiments.context.errors import false_characters, misses
from signsym.experiments.context.galleries import draw_scenes
from signsym.experiments.context.reading import count_reading
from signsym.experiments.context.scenes import SceneSet
from signsym.experiments.context.timing import time_steps
from signsym.experiments.outcomes import Outcomes
from signsym.experiments.pipeline.stage import Stage
from signsym.experiments.tables import Cell, write_results
from signsym.io.packs import Pack
from signsym.learning.vocabulary import sample_rows
from signsym.text.readers.tesseract import Engine
from signsym.text.seeds import SeedModel

CHOICES: dict[str, dict[str, Any]] = {
    "default": {},
    "seeds by majority vote": {"background": {"threshold": 0.5}},
    "border as the only seeds": {"background": {"threshold": 0, "border": True}},
    "no seeds on the border": {"background": {"border": False}},
    "seeds at their own grey level": {"background": {"erode": 0}},
    "grey only": {"background": {"channels": ("grey",)}},
    "grey only, as whole pages": {
        "background": {"channels": ("grey",)},
        "lines": {"group": False},
        "ocr": {"reread": False},
    },
    "unlikely lines read too": {"lines": {"log_odds": -6, "caution": 0}},
    "level lines only": {"lines": {"turned": False}, "ocr": {"upside_down": False}},
    "no closer views": {"lines": {"largest": 0}},
    "lines as first grouped": {"lines": {"extend": False, "tidy": False}},
    "no second reading": {"ocr": {"reread": False}},
    "no confidence threshold": {"ocr": {"confidence": 0}},
}


def main(stage: Stage) -> None:
    scenes = SceneSet(stage.inputs["ingest_scenes"])
    seeds = SeedModel.load(stage.inputs["fit_lines"] / "seeds.model")
    probabilities = Pack(stage.inputs["train_forest"] / "probabilities.zip")
    params, reader = stage.params, Engine(stage.params, seeds)

    def over(work: Any, indices: list[int], label: str) -> list[Any]:
        return list(scenes.map(work, indices, params.features.side, probabilities, label))

    draw_scenes(
        stage.out, reader, over(list, scenes.test[:: len(scenes.test) // 5 + 1], "galleries")
    )
    times = over(partial(time_steps, reader), scenes.test[:: len(scenes.test) // 30 + 1], "timing")
    cells = [
        Cell("timing_text", step, "ms an image", Outcomes.plain(ms))
        for step, ms in pd.DataFrame(times).mean().items()
    ]
    if params.text_study.choices:
        chosen = sample_rows(np.array(scenes.train), params.text_study.images, 0).tolist()
        for name, changes in CHOICES.items():
            counts = over(
                partial(count_reading, Engine(params.but(**changes), seeds)), chosen, name
            )
            cells += scenes.row("text_choices", name, chosen, counts)
        cells += missed_words(chain(*over(partial(misses, reader), chosen, "misses")))
        cells += false_text(
            np.array(over(partial(false_characters, reader), scenes.test, "false text"))
        )
    write_results(stage.out, cells)


def missed_words(words: Any) -> Iterator[Cell]:
    counts = Counter((kind, missed) for kinds, missed in words for kind in kinds)
    for kind in sorted({kind for kind, _ in counts}):
        yield Cell(
            "missed_words", kind, "words", Outcomes.plain(counts[kind, True] + counts[kind, False])
        )
        yield Cell("missed_words", kind, "missed", Outcomes.plain(counts[kind, True]))


def false_text(characters: Array) -> list[Cell]:
    summary = {
        "strips": np.sum(characters >= 0),
        "strips with text read": np.sum(characters > 0),
        "characters read": characters.clip(0).sum(),
    }
    return [Cell("false_text", "proposed", name, Outcomes.plain(n)) for name, n in summary.items()]
