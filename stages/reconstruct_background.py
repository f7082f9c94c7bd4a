"""Equations 1 to 3: remove each test scene's background, and keep the pages left for OCR."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from signsym.base import Array
from signsym.config.text import ReadSettings
from signsym.io.packs import Pack, write_pack
from signsym.text.pages import Page
from signsym.text.reader import isolate_text
from signsym.text.words import Case
from stages.scene_set import SceneSet


def main(
    out: Path,
    ingest_scenes: Path,
    train_forest: Path,
    isolating: ReadSettings,
) -> None:
    scenes = SceneSet(ingest_scenes, isolating.features.side)
    results = scenes.map(
        partial(isolate, isolating), scenes.test, "reconstruct", Pack(train_forest / "default.zip")
    )
    write_pack(
        out / "pages.zip",
        (
            member
            for i, pages in zip(scenes.test, results, strict=True)
            for member in members(i, pages)
        ),
        compress=True,
    )


def isolate(settings: ReadSettings, cases: list[Case]) -> list[list[Page]]:
    return [isolate_text(case.image, case.probability, settings)[0] for case in cases]


def members(i: int, pages: list[Page]) -> Iterator[tuple[object, Array]]:
    """A row for each page (its affine map, then its log odds), and each page's pixels."""
    yield i, np.array([[*page.to_image.ravel(), page.log_odds] for page in pages])
    yield from ((f"{i}/{n}", page.pixels) for n, page in enumerate(pages))
