"""Section 4.2: the text of every photograph, read with the scenes' forest, or as it was given."""

from functools import partial
from pathlib import Path

from signsym.config.data import PhotoSlot
from signsym.config.text import (
    ReadSettings,
)
from signsym.io.packs import read_json, write_json
from signsym.runtime.parallel import in_batches
from signsym.text.reader import SeedModel, transcribe
from stages.photo_set import PhotoSet


def main(
    out: Path,
    ingest_photos: Path,
    train_forest: Path,
    photos: PhotoSlot,
    reading: ReadSettings,
) -> None:
    given = PhotoSet(ingest_photos)
    levels = {"default": reading} | ({"literal": reading.literal()} if photos.literal else {})
    texts = {}
    for level, settings in levels.items():
        if given.has_images:
            read = partial(
                transcribe, model=SeedModel.load(train_forest / f"{level}.model"), settings=settings
            )
            texts[level] = list(
                in_batches(read, given.files(), f"reading, {level}", len(given), size=32)
            )
        else:
            texts[level] = read_json(ingest_photos / "transcripts.json")
    write_json(out / "texts.json", texts)
