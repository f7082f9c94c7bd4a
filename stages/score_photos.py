"""Fig. 5: average precision by class, and its mean; and Fig. 6, the first ranks."""

import numpy as np
from scipy.special import softmax

from signsym.experiments.context.galleries import draw_ranks
from signsym.experiments.context.photos import PhotoSet
from signsym.experiments.outcomes import Outcomes, calibration_error
from signsym.experiments.pipeline.stage import Stage
from signsym.experiments.tables import Cell, read_results, write_results
from signsym.io.packs import read_json
from signsym.photos.fusion import METHODS

AMOUNTS = {
    "as set": "all photographs",
    "three a class": "three a class",
    "names only": "names only",
}


def main(stage: Stage) -> None:
    photos = PhotoSet(stage.inputs["ingest_photos"])
    scores = np.load(stage.inputs["classify_photos"] / "scores.zip")
    has_text = np.array(list(map(bool, read_json(stage.inputs["read_photos"] / "texts.json"))))
    variants, cells = {name.split("/")[1] for name in scores}, []
    for name, found in scores.items():
        number, variant, method = name.split("/")
        fold = int(number)
        test = photos.folds[fold].test
        truth = photos.truth[test]
        if variant == "refused":
            cells.append(
                Cell("photo_trust", method, "refused", photos.outcomes(test, found, 1, fold))
            )
            continue
        ranking = photos.outcomes(test, found, truth, fold)
        if variant in AMOUNTS and "names only" in variants:
            cells.append(Cell("photo_peers", AMOUNTS[variant], method, ranking))
        if variant in list(AMOUNTS)[1:] or method not in METHODS:
            continue
        if variants - {*AMOUNTS, "refused"}:
            cells.append(Cell("photo_choices", variant, method, ranking))
        if variant == "as set" and method == "fused":
            right = truth[np.arange(len(test)), found.argmax(axis=1)]
            gap = Outcomes.plain(calibration_error(softmax(found, axis=1).max(axis=1), right), fold)
            cells.append(Cell("photo_trust", method, "calibration error", gap))
        if variant == "as set":
            cells.append(Cell("photo_map", "mAP", method, ranking))
            for c, label in enumerate(photos.classes):
                one = photos.outcomes(test, found[:, [c]], truth[:, [c]], fold)
                cells += [Cell("photo_classes", label, method, one)] if truth[:, c].any() else []
    for label, rows in zip(photos.classes, map(np.flatnonzero, photos.truth.T), strict=True):
        cells.append(
            Cell("photo_text", label, "images with text", photos.outcomes(rows, has_text[rows]))
        )
    write_results(stage.out, cells)
    if photos.has_images:
        by_class = read_results(stage.out)["photo_classes"]
        helped = max(
            by_class, key=lambda c: by_class[c]["fused"].value - by_class[c]["visual"].value
        )
        first = {method: scores[f"0/as set/{method}"] for method in by_class[helped]}
        draw_ranks(stage.out, photos, photos.classes.tolist().index(helped), first)
