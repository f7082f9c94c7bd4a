"""With other components chosen: from the paper's classifier to that one, a component at a time."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np

from signsym.config.photos import BigramSettings, EmbeddingSettings, SiftSettings, SvmSettings
from signsym.config.text import (
    ReaderSettings,
    ReadSettings,
)
from signsym.experiments.context.fusion import View, mean_precisions
from signsym.io.packs import read_json
from signsym.learning.vocabulary import WordIndex
from signsym.photos.bigrams import bag_of_bigrams
from signsym.photos.embedding import embed
from signsym.photos.pyramid import describe
from signsym.runtime.parallel import in_batches
from signsym.text.reader import SeedModel, transcribe
from stages.photo_set import PhotoSet
from stages.photo_views import pyramid_view
from stages.recipe import apart, timed, write_steps

SAMPLE = 32  # photographs on which work that earlier stages did is timed


def main(
    out: Path,
    ingest_photos: Path,
    train_forest: Path,
    read_photos: Path,
    learn_vocabulary: Path,
    build_pyramids: Path,
    embed_photos: Path,
    reading: ReadSettings,
    sift: SiftSettings,
    embedding: EmbeddingSettings,
    bigrams: BigramSettings,
    svm: SvmSettings,
) -> None:
    photos = PhotoSet(ingest_photos)
    model = SeedModel.load(train_forest / "default.model")

    def run(function: Callable[[list[Any]], Any], done: bool) -> tuple[list[Any], float]:
        indices = range(0, len(photos), len(photos) // SAMPLE + 1 if done else 1)
        return apart(
            in_batches(
                partial(timed, function),
                photos.files(indices),
                "recipe",
                len(indices),
                size=4 if done else 16,
            )
        )

    @cache
    def texts(chosen: ReaderSettings) -> tuple[list[str], float]:
        settings = reading.but(reader=chosen)
        stored = read_json(read_photos / "texts.json")["default"]
        read, ms = (
            run(partial(transcribe, model=model, settings=settings), chosen == reading.reader)
            if photos.has_images
            else (stored, np.nan)
        )
        return stored if chosen == reading.reader else read, ms

    @cache
    def looks(chosen: EmbeddingSettings) -> tuple[list[View], float]:
        if not photos.has_images:
            return [], np.nan
        if not chosen.model:
            vocabulary = WordIndex(np.load(learn_vocabulary / "vocabularies.npz")["arr_0"])
            _, ms = run(partial(map, partial(describe, vocabularies=[vocabulary], sift=sift)), True)
            return [pyramid_view(build_pyramids, *fold) for fold in enumerate(photos.folds)], ms
        made, ms = run(partial(map, partial(embed, settings=chosen)), chosen == embedding)
        vectors = (
            np.load(embed_photos / "embeddings.npy") if chosen == embedding else np.array(made)
        )
        return [View.visual(vectors[train], vectors[test]) for train, test in photos.folds], ms

    rows = {}
    for name, step in ladder(photos.has_images, reading.reader, embedding, bigrams, svm).items():
        read, reading_ms = texts(step["reader"])
        views, looking_ms = looks(step["embedding"])
        bags, precision = bag_of_bigrams(read, step["bigrams"]), []
        for number, fold in enumerate(photos.folds):
            parts = {"text": View.text(bags, fold, step["bigrams"].ngrams)} | (
                {"visual": views[number]} if views else {}
            )
            precision.append(mean_precisions(parts, photos.truth, photos.groups, fold, step["svm"]))
        means = {
            method: float(np.mean([fold[method] for fold in precision])) for method in precision[0]
        }
        rows[name] = (
            {"accuracy": means.pop("fused", means["text"])}
            | {f"{method} alone": value for method, value in means.items() if views},
            reading_ms + looking_ms,
        )
    if rows:
        write_steps(out, "photos", rows)


def ladder(
    has_images: bool,
    reader: ReaderSettings,
    embedding: EmbeddingSettings,
    bigrams: BigramSettings,
    svm: SvmSettings,
) -> dict[str, dict[str, Any]]:
    """Each step's settings. The last is the plain use: one reading, 224 px, kernels just added."""
    step: dict[str, Any] = {
        "reader": ReaderSettings(),
        "embedding": EmbeddingSettings(),
        "bigrams": bigrams.but(ngrams=False),
        "svm": SvmSettings(),
    }
    changes: dict[str, dict[str, Any]] = {}
    if has_images and reader.engine == "ppocr":
        changes |= {
            "+ PP-OCR at 640 px": {"reader": reader.but(sides=(640,))},
            "+ its other sizes": {"reader": reader},
        }
    if bigrams.ngrams:
        changes["+ TF-IDF of character n-grams"] = {"bigrams": bigrams} | (
            {} if has_images and embedding.model else {"svm": svm}
        )
    if has_images and embedding.model:
        changes[f"+ {embedding.model} at 224 px"] = {
            "embedding": embedding.but(side=224),
            "svm": svm,
        }
        changes[f"+ at {embedding.side} px"] = {"embedding": embedding}
    steps = {"SIFT, Tesseract and bigrams" if has_images else "bigrams": step}
    for name, change in changes.items():
        steps[name] = step = step | change
    plain = {
        "reader": step["reader"].but(sides=(640,)),
        "embedding": step["embedding"].but(side=224),
        "svm": svm.but(text_weights=(1,), compete=False),
    }
    return (
        steps | {"for comparison: those components, plainly used": step | plain} if changes else {}
    )
