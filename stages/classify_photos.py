"""Section 4.2: SVMs on the visual kernel, the text kernel and their sum, in each fold.

It leaves the first fold's model, and also scores the variants of our choices in fusing.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy import sparse

from signsym.base import Array
from signsym.experiments.context.photos import PhotoSet, read_looks
from signsym.experiments.pipeline.stage import Stage
from signsym.io.packs import Pack, read_json, write_pack
from signsym.photos.classifier import PhotoClassifier
from signsym.text.seeds import SeedModel

METHODS = {"visual": ["visual"], "text": ["text"], "fused": ["visual", "text"]}
CHOICES: dict[str, dict[str, Any]] = {
    "no word edges": {"bigrams": {"edges": False}},
    "classes do not compete": {"svm": {"compete": False}},
    "kernels of equal weight": {"svm": {"text_weights": (1,)}},
}


def main(stage: Stage) -> None:
    photos = PhotoSet(stage.inputs["ingest_photos"])
    scores = (
        (f"{fold}/{name}", found)
        for fold in range(len(photos.folds))
        for name, found in classify(stage, photos, fold)
    )
    write_pack(stage.out / "scores.zip", scores)


def classify(stage: Stage, photos: PhotoSet, fold: int) -> Iterator[tuple[str, Array]]:
    """The test photographs' scores, by each variant and method."""
    (train, test), inputs = photos.folds[fold], stage.inputs
    vocabulary = Pack(inputs["learn_vocabulary"] / "vocabularies.zip").get(fold)
    known, new = (
        read_looks(inputs["build_pyramids"], photos, fold, rows) if photos.has_images else None
        for rows in (train, test)
    )
    choices = CHOICES if stage.params.photos.choices and photos.has_images else {}
    for variant in ("as set", *choices):
        changes = CHOICES.get(variant, {})
        model = PhotoClassifier(settings=stage.params).variant(**changes)
        counts = sparse.load_npz(inputs["count_bigrams"] / "bags.npz")
        if "bigrams" in changes:
            counts = model.count_bigrams(read_json(inputs["read_photos"] / "texts.json"))
        model.remember(vocabulary, known, counts[train])
        among, against = model.kernels(), model.kernels(new, counts[test])
        for method, parts in METHODS.items():
            if set(parts) <= among.keys() and not (changes and method == "visual"):
                kernels = {part: among[part] for part in parts}
                model.fit_kernels(
                    kernels, photos.classes, photos.truth[train], photos.groups[train]
                )
                found = model.svms_.scores({part: against[part] for part in parts})
                yield f"{variant}/{method}", found.astype(np.float32)
        if fold == 0 and photos.has_images and not changes:
            model.seeds = SeedModel.load(inputs["fit_lines"] / "seeds.model")
            model.save(stage.out / "photos.model")
