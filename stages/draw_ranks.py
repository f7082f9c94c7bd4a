"""Fig. 6: how each method ranks the first fold's photographs for the class that text helps most."""

from pathlib import Path

import numpy as np

from signsym.experiments.gallery import save_gallery
from signsym.io.images import load_image
from signsym.io.packs import Pack
from signsym.photos.svm import average_precision
from stages.photo_set import PhotoSet


def main(out: Path, ingest_photos: Path, classify_photos: Path) -> None:
    photos = PhotoSet(ingest_photos)
    if not photos.has_images:
        return
    test, pack = photos.folds[0][1], Pack(classify_photos / "scores.zip")
    scores = {method: pack[f"0/default/{method}"] for method in ("visual", "text", "fused")}
    c = np.nanargmax(
        average_precision(photos.truth[test], scores["fused"])
        - average_precision(photos.truth[test], scores["visual"])
    )
    rows = []
    for method, score in scores.items():
        best = test[np.argsort(-score[:, c], kind="stable")[:6]]
        rows.append(
            [
                (
                    f"{method} {rank}: {'' if photos.truth[i, c] else 'not '}{photos.classes[c]}",
                    load_image(file, 400),
                )
                for rank, (i, file) in enumerate(zip(best, photos.files(best), strict=True), 1)
            ]
        )
    save_gallery(out / "gallery_ranks.jpg", rows, 2.1)
