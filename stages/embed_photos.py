"""With `embedding.model` set: each photograph's embedding, which then takes SIFT's place."""

from functools import partial
from pathlib import Path

import numpy as np

from signsym.config.photos import EmbeddingSettings
from signsym.photos.embedding import embed
from signsym.runtime.parallel import each
from stages.photo_set import PhotoSet


def main(out: Path, ingest_photos: Path, embedding: EmbeddingSettings) -> None:
    photos = PhotoSet(ingest_photos)
    files = photos.files() if photos.has_images and embedding.model else ()
    np.save(
        out / "embeddings.npy",
        list(each(partial(embed, settings=embedding), files, "embedding", len(photos))),
    )
