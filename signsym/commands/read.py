"""signsym read"""

from functools import partial
from pathlib import Path

from tqdm import tqdm

from signsym.commands.console import Record, expand, output_names, printable, successes
from signsym.environment import require_reader
from signsym.files import write_whole
from signsym.images import ImageError, at_working_size, encode, load_image, longer_side
from signsym.parallel import in_batches, workers
from signsym.params import with_profiles
from signsym.text.reader import (
    PACKAGED,
    SeedModel,
    batch_size,
    in_original,
    read_images,
    without_background,
)
from signsym.text.settings import ReadSettings
from signsym.text.words import in_working_size

SAVED = ("text.png", "words.png")


def read(
    paths: list[Path],
    as_json: bool,
    language: str | None,
    profiles: list[str],
    save: Path | None,
    seeds: Path | None,
    force: bool,
) -> None:
    settings = with_profiles(
        profiles, {"ocr": {"language": language}} if language else {}
    ).reading()
    require_reader(settings.reader.engine, settings.ocr.language)
    images, model = expand(paths), SeedModel.load(seeds or PACKAGED)
    outputs = output_names(images, save, SAVED, force) if save else [[] for _ in images]
    records = in_batches(
        partial(read_files, model, settings),
        list(zip(images, outputs, strict=True)),
        "reading",
        size=batch_size(len(images), workers()),
    )
    for record in successes(records, as_json):
        tqdm.write(
            printable(record["text"] if len(images) == 1 else f"{record['path']}: {record['text']}")
        )


def read_files(
    model: SeedModel, settings: ReadSettings, jobs: list[tuple[Path, list[Path]]]
) -> list[Record]:
    records: list[Record] = []
    loaded = []
    for path, outputs in jobs:
        record: Record = {"path": str(path)}
        records.append(record)
        try:
            loaded.append((record, load_image(path, settings.side), longer_side(path), outputs))
        except ImageError as error:
            record["error"] = error.reason
    readings = read_images([image for _, image, _, _ in loaded], model, settings)
    for (record, image, size, outputs), words in zip(loaded, readings, strict=True):
        record |= {
            "text": " ".join(word.text for word in words),
            "words": [word._asdict() for word in in_original(words, image, size)],
        }
        if outputs:
            from signsym.gallery import with_words

            side = settings.features.side
            drawn = with_words(at_working_size(image, side), in_working_size(words, image, side))
            for output, picture in zip(
                outputs, (without_background(image, model, settings), drawn), strict=True
            ):
                write_whole(output, encode(picture))
    return records
