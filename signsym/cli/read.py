"""signsym read"""

from functools import partial
from pathlib import Path
from typing import Annotated

from tqdm import tqdm
from typer import Option

from signsym.cli.console import printable
from signsym.cli.images import (
    Image,
    Record,
    attempt,
    expand,
    killed,
    output_names,
    successes,
    title,
)
from signsym.cli.options import Allow, Assignments, Force, Json, Language, Paths, Profiles, chosen
from signsym.io.files import write_whole
from signsym.io.images import encode
from signsym.runtime.parallel import in_batches
from signsym.text.drawing import with_words
from signsym.text.reader import TextReader, batch_size
from signsym.text.training import working_scene

SAVED = ("text.png", "words.png")


def read(
    paths: Paths,
    as_json: Json = False,
    language: Language = None,
    profiles: Profiles = None,
    assignments: Assignments = None,
    save: Annotated[
        Path | None,
        Option(metavar="DIR", help="Save each image without its background, and with its words."),
    ] = None,
    model: Annotated[
        Path | None,
        Option(
            "--model", "--seeds", help="A study's reader, such as work/recognise_text/reader.model."
        ),
    ] = None,
    allow: Allow = None,
    force: Force = False,
) -> None:
    base = TextReader.load(model, allow or ()) if model else TextReader()
    params = chosen(profiles, assignments, language, base.params)
    reader = TextReader(settings=params).with_seeds(base.seeds)
    reader.require()
    images = expand(paths)
    outputs = output_names(images, save, SAVED, force)
    jobs = [(image, outputs.get(image, [])) for image in images]
    records = in_batches(
        partial(read_jobs, reader),
        jobs,
        "reading",
        size=batch_size(len(jobs)),
        lost=lambda job: killed(job[0]),
    )
    for record in successes(records, as_json):
        name = "" if len(images) == 1 else f"{title(record)}: "
        tqdm.write(printable(name + record["text"]))


def read_jobs(reader: TextReader, jobs: list[tuple[Image, list[Path]]]) -> list[Record]:
    return attempt(partial(read_images, reader, dict(jobs)), [image for image, _ in jobs])


def read_images(
    reader: TextReader, outputs: dict[Image, list[Path]], sources: list[Image]
) -> list[Record]:
    readings = reader.read_batch(sources)
    for source, words in zip(sources, readings, strict=True):
        if outputs[source]:
            drawn = with_words(*working_scene(source, words, reader.params.features.side))
            write_whole(outputs[source][0], encode(reader.remove_background(source)))
            write_whole(outputs[source][1], encode(drawn))
    return [
        {"text": " ".join(word.text for word in words), "words": [w._asdict() for w in words]}
        for words in readings
    ]
