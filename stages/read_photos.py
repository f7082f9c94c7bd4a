"""Section 4.2: the text of every photograph, read with the scenes' forest, or as it was given."""

from functools import partial
from pathlib import Path

from signsym.artifacts import read_json, write_json
from signsym.datasets.settings import PhotoSlot
from signsym.parallel import in_batches
from signsym.text.reader import SeedModel, transcribe
from signsym.text.settings import (
    ReadSettings,
)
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
