"""signsym predict"""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from signsym.base import InputError
from signsym.cli.console import print_table
from signsym.cli.images import Image, Record, attempt, expand, killed, output_names, successes
from signsym.cli.options import Allow, Force, Json, Paths
from signsym.io.files import write_whole
from signsym.io.images import Sheet, encode
from signsym.io.tables import csv_text
from signsym.learning.estimator import ImageClassifier
from signsym.models import load_model
from signsym.runtime.parallel import in_batches

PHOTOS = 512  # at a time


def predict(
    file: Annotated[Path, Argument(metavar="MODEL", help="A file from signsym train.")],
    paths: Paths,
    as_json: Json = False,
    as_csv: Annotated[bool, Option("--csv", help="Print CSV.")] = False,
    save: Annotated[
        Path | None,
        Option(metavar="DIR", help="For symbols: save a picture of the concepts that decided."),
    ] = None,
    always: Annotated[
        bool, Option("--always", help="Give the nearest class even to what is none of them.")
    ] = False,
    allow: Allow = None,
    force: Force = False,
) -> None:
    if as_json and as_csv:
        raise InputError("choose one of --json and --csv")
    model, images = load_model(file, allow or ()), expand(paths)
    if save and model.kind != "symbols":
        raise InputError("--save is for symbol models: for photographs, use signsym read --save")
    model.require()
    outputs = output_names(images, save, ["why.png"], force)

    def records() -> Iterator[Record]:
        for image, record in zip(images, explain_all(model, list(images), always), strict=True):
            if outputs and "error" not in record:
                from signsym.symbols.explanation import with_evidence

                write_whole(outputs[image][0], encode(with_evidence(image, record)))
            yield record

    paged = ["page"] if any(isinstance(image, Sheet) for image in images) else []
    header = ["path", *paged, "label", "score", "why"]
    rows: list[list[object]] = [[*header]]
    try:
        for record in successes(records(), as_json):
            cells = record | {"score": record["scores"].get(record["label"])}
            rows.append(["" if cells.get(name) is None else cells[name] for name in header])
    finally:
        if as_csv:
            print(csv_text(rows), end="")
        elif not as_json:
            print_table(rows)


def explain_all(model: ImageClassifier, images: list[Image], always: bool) -> Iterator[Record]:
    explain = partial(model.explain, always=always)
    if model.kind == "symbols":
        return in_batches(partial(attempt, explain), images, "predicting", size=64, lost=killed)
    # A photo model holds its training set, so it stays here and sends out the per-image work.
    parts = (images[start : start + PHOTOS] for start in range(0, len(images), PHOTOS))
    return (record for part in parts for record in attempt(explain, part))
