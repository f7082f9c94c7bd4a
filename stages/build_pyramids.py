"""Section 4.2: dense SIFT to a spatial pyramid of visual words, under each fold's vocabulary."""

from functools import partial
from pathlib import Path

import numpy as np

from signsym.config.photos import SiftSettings
from signsym.learning.vocabulary import WordIndex
from signsym.photos.pyramid import describe
from signsym.runtime.parallel import each
from stages.photo_set import PhotoSet
from stages.pyramid_file import write_pyramids


def main(out: Path, ingest_photos: Path, learn_vocabulary: Path, sift: SiftSettings) -> None:
    photos = PhotoSet(ingest_photos)
    vocabularies = list(map(WordIndex, np.load(learn_vocabulary / "vocabularies.npz").values()))
    files = photos.files() if photos.has_images else ()
    results = each(
        partial(describe, vocabularies=vocabularies, sift=sift), files, "pyramids", len(photos)
    )
    write_pyramids(out, results, len(vocabularies))
