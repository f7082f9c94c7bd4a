"""Section 4.2: SVMs on the visual kernel, the text kernel and their sum, in each fold."""

from pathlib import Path

import numpy as np
from scipy import sparse
from tqdm import tqdm

from signsym.config.photos import BigramSettings, SvmSettings
from signsym.experiments.context.fusion import View, classify
from signsym.io.packs import write_json, write_pack
from signsym.photos.pyramid import LEVELS
from stages.photo_set import PhotoSet
from stages.photo_views import pyramid_view


def main(
    out: Path,
    ingest_photos: Path,
    build_pyramids: Path,
    embed_photos: Path,
    count_bigrams: Path,
    bigrams: BigramSettings,
    svm: SvmSettings,
) -> None:
    photos = PhotoSet(ingest_photos)
    embeddings = np.load(embed_photos / "embeddings.npy")
    # The paper just adds the kernels: one for the text, and one for each level of the pyramid.
    levels = {"default": svm, "literal": svm.but(text_weights=(1 / len(LEVELS),), compete=False)}
    scores, chosen = {}, {}
    for number, fold in enumerate(tqdm(photos.folds, "folds", disable=None, leave=False)):
        for level in (level for level in levels if (count_bigrams / f"{level}.npz").exists()):
            default, views = level == "default", {}
            if default and len(embeddings):
                views["visual"] = View.visual(embeddings[fold.train], embeddings[fold.test])
            elif photos.has_images:
                views["visual"] = pyramid_view(build_pyramids, number, fold)
            views["text"] = View.text(
                sparse.load_npz(count_bigrams / f"{level}.npz"), fold, default and bigrams.ngrams
            )
            for method, values, choice in classify(
                views, photos.truth[fold.train], photos.groups[fold.train], levels[level]
            ):
                scores[f"{number}/{level}/{method}"] = values
                chosen[f"{number}/{level}/{method}"] = choice._asdict()
    write_pack(out / "scores.zip", scores.items())
    write_json(out / "chosen.json", chosen)
