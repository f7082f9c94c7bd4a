"""Figs. 2, 3 and 4, from evenly spaced test scenes."""

from pathlib import Path

import cv2
import numpy as np

from signsym.config.text import ReadSettings
from signsym.experiments.gallery import save_gallery, with_words
from signsym.io.images import to_grey
from signsym.io.packs import Pack, read_json
from signsym.text import cues
from signsym.text.background import remove_background, select_seeds
from signsym.text.objectness import objectness
from signsym.text.reader import SeedModel, greyed_out, isolate_text
from stages.scene_set import SceneSet


def main(
    out: Path,
    ingest_scenes: Path,
    train_forest: Path,
    recognise_text: Path,
    isolating: ReadSettings,
) -> None:
    scenes = SceneSet(ingest_scenes, isolating.features.side)
    step = len(scenes.test) // 5 + 1
    log_odds = SeedModel.load(train_forest / "default.model").objectness
    cases = scenes.map(list, scenes.test[::step], "galleries", Pack(train_forest / "default.zip"))
    seeds, maps, results = [], [], []
    for (image, _, probability, _), words in zip(
        cases, read_json(recognise_text / "words.json")[::step], strict=True
    ):
        dots = cv2.dilate(
            select_seeds(probability, image.shape, isolating.background).view(np.uint8),
            np.ones((4, 4), np.uint8),
        )
        bright, dark = remove_background(
            image, probability, isolating.background.but(channels=("grey",))
        )
        grey = to_grey(image)
        polarity = -bright.astype(int) if bright.sum() > dark.sum() else dark
        seeds.append(
            [
                ("seeds", np.where(dots[..., None], np.array([0, 114, 255], np.uint8), image)),
                ("background, stronger polarity", (grey + polarity).astype(np.uint8)),
                ("bright residual", 255 - bright),
                ("dark residual", 255 - dark),
            ]
        )
        heat = objectness(image, log_odds, isolating.features.windows)
        maps.append(
            [
                ("photograph", image),
                ("colour boosting", cues.colour_boosting(image)),
                ("curvature", cues.curvature(image)),
                ("objectness", 255 * heat),
                ("the forest's P(text)", 255 * probability),
            ]
        )
        mask = isolate_text(image, probability, isolating)[1]
        results.append(
            [
                ("words read", with_words(image, words)),
                ("background removed", greyed_out(image, mask)),
            ]
        )
    save_gallery(out / "gallery_seeds.jpg", seeds[:3])
    save_gallery(out / "gallery_cues.jpg", maps[:3])
    save_gallery(out / "gallery_results.jpg", list(zip(*results, strict=True)))
