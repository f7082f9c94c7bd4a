"""What each choice in fusing is worth, with SIFT and the text as it was read."""

from pathlib import Path
from typing import Any

from signsym.config.data import PhotoSlot
from signsym.config.photos import BigramSettings, SvmSettings
from signsym.experiments.context.fusion import View, mean_precisions
from signsym.experiments.tables import Cell, write_means
from signsym.io.packs import read_json
from signsym.photos.bigrams import bag_of_bigrams
from stages.photo_set import PhotoSet
from stages.photo_views import pyramid_view

CHOICES: dict[str, tuple[dict[str, Any], dict[str, Any]]] = {  # of bigrams, and of the SVMs
    "as set": ({}, {}),
    "no word edges": ({"edges": False}, {}),
    "classes do not compete": ({}, {"compete": False}),
    "kernels of equal weight": ({}, {"text_weights": (1,)}),
}


def main(
    out: Path,
    ingest_photos: Path,
    read_photos: Path,
    build_pyramids: Path,
    photos: PhotoSlot,
    bigrams: BigramSettings,
    svm: SvmSettings,
) -> None:
    given = PhotoSet(ingest_photos)
    texts = read_json(read_photos / "texts.json")["default"]
    cells: list[Cell] = []
    for number, fold in enumerate(given.folds if photos.literal and given.has_images else ()):
        visual = pyramid_view(build_pyramids, number, fold)
        for name, (of_bigrams, of_svm) in CHOICES.items():
            text = View.text(bag_of_bigrams(texts, bigrams.but(**of_bigrams)), fold, bigrams.ngrams)
            found = mean_precisions(
                {"visual": visual, "text": text}, given.truth, given.groups, fold, svm.but(**of_svm)
            )
            cells += [Cell("photo_choices", name, method, value) for method, value in found.items()]
    write_means(out, cells, {"photo_choices": "variant"})
