"""Section 4.2: the SIFT vocabulary of each fold, from its training photographs alone."""

from functools import partial
from pathlib import Path

import numpy as np

from signsym.config.photos import SiftSettings, VocabularySettings
from signsym.learning.vocabulary import sample_rows
from signsym.photos.pyramid import MOST_IMAGES, sift_vocabulary
from signsym.runtime.parallel import each
from stages.photo_set import PhotoSet


def main(
    out: Path, ingest_photos: Path, sift: SiftSettings, vocabulary: VocabularySettings
) -> None:
    photos = PhotoSet(ingest_photos)
    folds = photos.folds if photos.has_images else []
    files = (
        list(photos.files(sample_rows(train, MOST_IMAGES, vocabulary.seed))) for train, _ in folds
    )
    learn = partial(sift_vocabulary, sift=sift, settings=vocabulary)
    np.savez(out / "vocabularies.npz", *each(learn, files, "vocabularies", len(folds), size=1))
