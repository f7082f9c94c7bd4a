"""Con-Text's Figs. 2, 3, 4 and 6, from a run's own images."""

from pathlib import Path

import cv2
import numpy as np

from signsym.base import Array
from signsym.experiments.context.photos import PhotoSet
from signsym.experiments.context.reading import read_cases
from signsym.experiments.context.scenes import Case
from signsym.experiments.gallery import save_gallery
from signsym.io.images import load_image, to_grey
from signsym.text import cues
from signsym.text.background import remove_background, select_seeds
from signsym.text.drawing import with_words
from signsym.text.objectness import objectness
from signsym.text.readers.tesseract import Engine


def draw_scenes(folder: Path, reader: Engine, cases: list[Case]) -> None:
    background, windows = reader.params.background, reader.params.features.windows
    seeds, maps, results = [], [], []
    for case, words in zip(cases, read_cases(reader, cases), strict=True):
        image, probability = case.image, case.probability
        chosen = select_seeds(probability, image.shape, background).view(np.uint8)
        dots = cv2.dilate(chosen, np.ones((4, 4), np.uint8))
        bright, dark = remove_background(image, probability, background.but(channels=("grey",)))
        polarity = -bright.astype(int) if bright.sum() > dark.sum() else dark
        seeds.append(
            [
                ("seeds", np.where(dots[..., None], np.array([0, 114, 255], np.uint8), image)),
                ("background, stronger polarity", (to_grey(image) + polarity).astype(np.uint8)),
                ("bright residual", 255 - bright),
                ("dark residual", 255 - dark),
            ]
        )
        maps.append(
            [
                ("photograph", image),
                ("colour boosting", cues.colour_boosting(image)),
                ("curvature", cues.curvature(image)),
                ("objectness", 255 * objectness(image, reader.seeds.objectness, windows)),
                ("the forest's P(text)", 255 * probability),
            ]
        )
        left = np.where(
            reader.isolate(reader.load(case.file), probability)[1][..., None], image, np.uint8(128)
        )
        results.append([("words read", with_words(image, words)), ("background removed", left)])
    save_gallery(folder / "gallery_seeds.jpg", seeds[:3])
    save_gallery(folder / "gallery_cues.jpg", maps[:3])
    save_gallery(folder / "gallery_results.jpg", list(zip(*results, strict=True)))


def draw_ranks(folder: Path, photos: PhotoSet, c: int, scores: dict[str, Array]) -> None:
    """How each method ranks the first fold's test photographs, for the class numbered `c`."""
    rows = []
    for method, score in scores.items():
        best = photos.folds[0].test[np.argsort(-score[:, c], kind="stable")[:6]]
        names = [("" if photos.truth[i, c] else "not ") + photos.classes[c] for i in best]
        images = (load_image(file, 400) for file in photos.files(best))
        ranked = enumerate(zip(names, images, strict=True), 1)
        rows.append([(f"{method} {rank}: {name}", image) for rank, (name, image) in ranked])
    save_gallery(folder / "gallery_ranks.jpg", rows, 2.1)
