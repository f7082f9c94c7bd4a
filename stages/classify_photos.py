"""Section 4.2: SVMs on the visual kernel, the text kernel and their sum, in each fold.

It leaves the first fold's model. It also scores the variants of our choices in fusing, and where
the look knows words, ours and its peers with fewer photographs.
"""

from collections.abc import Iterator
from copy import copy
from typing import Any

import numpy as np
from scipy import sparse

from signsym.base import Array
from signsym.experiments.context import peers
from signsym.experiments.context.photos import PhotoSet, read_looks
from signsym.experiments.pipeline.stage import Stage
from signsym.io.packs import Pack, read_json, write_pack
from signsym.photos.classifier import PhotoClassifier, Seen
from signsym.photos.fusion import METHODS
from signsym.text.seeds import SeedModel

CHOICES: dict[str, dict[str, Any]] = {
    "no word edges": {"bigrams": {"edges": False}},
    "classes do not compete": {"svm": {"compete": False}},
    "kernels of equal weight": {"svm": {"text_weights": (1,)}},
}
FEW = 3

Scores = Iterator[tuple[str, Array]]  # the test photographs', by "variant/method"


def main(stage: Stage) -> None:
    photos = PhotoSet(stage.inputs["ingest_photos"])
    model = PhotoClassifier(settings=stage.params).name_classes(photos.classes)
    prompts = peers.prompts_of(model) if photos.has_images else None
    scores = (
        (f"{fold}/{name}", found.astype(np.float32))
        for fold in range(len(photos.folds))
        for name, found in in_fold(stage, photos, fold, model, prompts)
    )
    write_pack(stage.out / "scores.zip", scores)


def in_fold(
    stage: Stage, photos: PhotoSet, fold: int, named: PhotoClassifier, prompts: Array | None
) -> Scores:
    train, test = photos.folds[fold]
    vocabulary = Pack(stage.inputs["learn_vocabulary"] / "vocabularies.zip").get(fold)
    known, new = (seen_of(stage, photos, fold, rows) for rows in (train, test))

    def classify(
        variant: str, model: PhotoClassifier, rows: Array, known: Seen, new: Seen
    ) -> Scores:
        model.remember(vocabulary, known.looks, known.bags)
        among, against = model.compare(known), model.compare(new)
        for method in METHODS if photos.has_images else ["text"]:
            if method != "visual" or variant not in CHOICES:
                model.fit_compared(among.only(method), photos.truth[rows], photos.groups[rows])
                yield f"{variant}/{method}", model.scores(against.only(method))

    model = copy(named)
    yield from classify("as set", model, train, known, new)
    if photos.has_images:
        yield "refused/fused", model.strange(model.compare(new))
    if fold == 0 and photos.has_images:
        model.seeds = SeedModel.load(stage.inputs["fit_lines"] / "seeds.model")
        model.titles_ = photos.keys[train].tolist()
        model.save(stage.out / "photos.model")
    if stage.params.photos.choices and photos.has_images:
        for variant, changes in CHOICES.items():
            model = copy(named).set_params(settings=stage.params.but(**changes))
            counted = [seen._replace(bags=model.count_bigrams(seen.texts)) for seen in (known, new)]
            yield from classify(variant, model, train, *counted)
    if any(named.names_.spoken):
        model = copy(named).set_params(settings=stage.params.but(names={"use": False}))
        yield from classify(
            "without the names", model.name_classes(photos.classes), train, known, new
        )
    if prompts is not None:
        few = np.unique(list(peers.few_of(train, photos.truth, FEW, fold)))
        some = seen_of(stage, photos, fold, few)
        yield from classify("three a class", copy(named), few, some, new)
        compared = copy(named).remember(vocabulary, None, None).compare(new)
        yield from ((f"names only/{m}", named.scores(compared.only(m))) for m in METHODS)
        for variant in ("as set", "three a class", "names only"):
            yield f"{variant}/peer, by names", peers.by_names(prompts, new)
        yield "as set/peer, a probe", peers.by_probe(known, photos.truth[train], new)
        yield "three a class/peer, a probe", peers.by_probe(some, photos.truth[few], new)


def seen_of(stage: Stage, photos: PhotoSet, fold: int, rows: Array) -> Seen:
    inputs = stage.inputs
    texts = read_json(inputs["read_photos"] / "texts.json")
    meanings = inputs["count_bigrams"] / "meanings.npy"
    return Seen(
        read_looks(inputs["build_pyramids"], photos, fold, rows) if photos.has_images else None,
        sparse.load_npz(inputs["count_bigrams"] / "bags.npz")[rows],
        [texts[i] for i in rows],
        np.load(meanings)[rows] if meanings.exists() else None,
    )
