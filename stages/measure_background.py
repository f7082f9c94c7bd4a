"""Section 4.1: background removed, and what the paper could not measure: text pixels kept."""

from functools import partial
from pathlib import Path

from signsym.config.text import (
    ReadSettings,
    TextStudySettings,
)
from signsym.experiments.context.reading import count_pixels, pixel_shares
from signsym.experiments.tables import write_table
from signsym.io.packs import Pack
from stages.scene_set import SceneSet


def main(
    out: Path,
    ingest_scenes: Path,
    train_forest: Path,
    hold_out_forests: Path,
    isolating: ReadSettings,
    text_study: TextStudySettings,
) -> None:
    scenes = SceneSet(ingest_scenes, isolating.features.side)
    # Both shares of a row come from the same images.
    masked = [i for i in scenes.train if scenes.masks.get(i)] or scenes.train

    def measure(
        variants: list[ReadSettings], indices: list[int], probabilities: Path
    ) -> list[dict[str, float]]:
        counts = scenes.map(
            partial(count_pixels, variants), indices, "background", Pack(probabilities)
        )
        return [pixel_shares(column) for column in zip(*counts, strict=True)]

    rows = {}
    curve: dict[float, dict[str, float]] = {threshold: {} for threshold in text_study.thresholds}
    for level, suffix, settings in (
        ("default", "", isolating),
        ("literal", " (literal)", isolating.literal()),
    ):
        swept = [settings.but(background={"threshold": threshold}) for threshold in curve]
        (rows[f"test images{suffix}"],) = measure(
            [settings], scenes.test, train_forest / f"{level}.zip"
        )
        rows[f"held-out training images{suffix}"], *points = measure(
            [settings, *swept], masked, hold_out_forests / f"{level}.zip"
        )
        for row, shares in zip(curve.values(), points, strict=True):
            row |= {name + suffix: share for name, share in shares.items()}
    write_table(out, "background", rows, "images")
    write_table(out, "background_curve", curve, "seed threshold")
