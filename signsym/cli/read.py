"""signsym read"""

from functools import partial
from pathlib import Path
from typing import Annotated

from tqdm import tqdm
from typer import Option

from signsym.cli.console import Record, expand, output_names, printable, successes
from signsym.cli.options import Force, Json, Language, Paths, Profiles
from signsym.config.params import with_profiles
from signsym.config.text import ReadSettings
from signsym.io.files import write_whole
from signsym.io.images import ImageError, at_working_size, encode, load_image, longer_side
from signsym.runtime.environment import require_reader
from signsym.runtime.parallel import in_batches, workers
from signsym.text.reader import (
    PACKAGED,
    SeedModel,
    batch_size,
    in_original,
    read_images,
    without_background,
)
from signsym.text.words import in_working_size

SAVED = ("text.png", "words.png")


def read(
    paths: Paths,
    as_json: Json = False,
    language: Language = None,
    profiles: Profiles = None,
    save: Annotated[
        Path | None,
        Option(metavar="DIR", help="Save each image without its background, and with its words."),
    ] = None,
    seeds: Annotated[
        Path | None,
        Option(metavar="MODEL", help="A project's work/train_forest/default.model."),
    ] = None,
    force: Force = False,
) -> None:
    settings = with_profiles(
        profiles or [], {"ocr": {"language": language}} if language else {}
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
            from signsym.experiments.gallery import with_words

            side = settings.features.side
            drawn = with_words(at_working_size(image, side), in_working_size(words, image, side))
            for output, picture in zip(
                outputs, (without_background(image, model, settings), drawn), strict=True
            ):
                write_whole(output, encode(picture))
    return records
