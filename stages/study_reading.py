"""What each choice in reading is worth, which words are missed, and false text."""

from collections import Counter
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from signsym.config.text import (
    ReadSettings,
    TextStudySettings,
)
from signsym.experiments.context.reading import count_reading, kinds, proposed, without_text
from signsym.experiments.context.scoring import character_rates, count_matches
from signsym.experiments.tables import write_table
from signsym.io.packs import Pack
from signsym.learning.vocabulary import sample_rows
from signsym.text.reader import SeedModel, read_images
from signsym.text.words import Case, fold
from stages.scene_set import SceneSet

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
    "unlikely lines read too": {"lines": {"log_odds": -7}},
    "no second reading": {"ocr": {"reread": False}},
    "no confidence threshold": {"ocr": {"confidence": 0}},
}


def main(
    out: Path,
    ingest_scenes: Path,
    train_forest: Path,
    hold_out_forests: Path,
    paper_reading: ReadSettings,
    text_study: TextStudySettings,
) -> None:
    scenes = SceneSet(ingest_scenes, paper_reading.features.side)
    chosen = sample_rows(np.array(scenes.train), text_study.images, 0).tolist()
    balanced, unbalanced = (
        Pack(hold_out_forests / f"{level}.zip") for level in ("default", "literal")
    )
    variants = {name: (paper_reading.but(**changes), balanced) for name, changes in CHOICES.items()}
    variants["classes not balanced"] = paper_reading, unbalanced
    rows = {
        name: character_rates(
            list(
                scenes.map(partial(count_reading, partial(proposed, settings)), chosen, name, given)
            )
        )
        for name, (settings, given) in variants.items()
    }
    write_table(out, "text_choices", rows, "variant")

    words = [
        word
        for scene in scenes.map(partial(misses, paper_reading), chosen, "misses", balanced)
        for word in scene
    ]
    total, missed = (
        Counter(kind for found, miss in words if miss or not only for kind in found)
        for only in (False, True)
    )
    write_table(
        out,
        "missed_words",
        {kind: {"words": total[kind], "missed": missed[kind]} for kind in sorted(total)},
        "kind",
    )

    model = SeedModel.load(train_forest / "default.model")
    false = np.array(
        [
            n
            for n in scenes.map(
                partial(false_characters, model, paper_reading), scenes.test, "false text"
            )
            if n >= 0
        ]
    )
    summary = {
        "strips": len(false),
        "strips with text read": np.count_nonzero(false),
        "characters read": false.sum(),
    }
    write_table(out, "false_text", {"proposed": summary}, "method")


def misses(settings: ReadSettings, cases: list[Case]) -> list[list[tuple[list[str], bool]]]:
    """Each annotated word's kinds, and whether half its characters or more were missed."""
    return [
        [
            (
                kinds(word, case, settings),
                2 * count_matches(read, [word]).matched_characters <= len(fold(word.text)),
            )
            for word in case.words
            if fold(word.text)
        ]
        for case, read in zip(cases, proposed(settings, cases), strict=True)
    ]


def false_characters(model: SeedModel, settings: ReadSettings, cases: list[Case]) -> list[int]:
    """The characters read in each scene's text-free strip, or -1 if that is under 100 px high."""
    strips = [without_text(case) for case in cases]
    read = iter(read_images([strip for strip in strips if len(strip) >= 100], model, settings))
    return [
        sum(len(fold(word.text)) for word in next(read)) if len(strip) >= 100 else -1
        for strip in strips
    ]
