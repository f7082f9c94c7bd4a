"""signsym find"""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from signsym.base import InputError
from signsym.cli.console import print_table, vacant
from signsym.cli.images import Image, Record, attempt, expand, killed, output_names, successes
from signsym.cli.options import Allow, Force, Json, Paths
from signsym.datasets.box_formats import coco_text, yolo_text
from signsym.io.files import write_whole
from signsym.io.images import Sheet, encode, load_image
from signsym.io.tables import csv_text
from signsym.models import load_model
from signsym.runtime.parallel import in_batches
from signsym.symbols.recogniser import SymbolClassifier

LISTS = ("classes.txt", "coco.json")


def find(
    file: Annotated[Path, Argument(metavar="MODEL", help="A file from signsym train symbols.")],
    paths: Paths,
    as_json: Json = False,
    as_csv: Annotated[bool, Option("--csv", help="Print CSV, with a row for each symbol.")] = False,
    save: Annotated[
        Path | None,
        Option(metavar="DIR", help="Save each sheet marked up, and with YOLO and COCO labels."),
    ] = None,
    counts: Annotated[bool, Option("--counts", help="Print only the counts by class.")] = False,
    allow: Allow = None,
    force: Force = False,
) -> None:
    if as_json and as_csv:
        raise InputError("choose one of --json and --csv")
    model, images = load_model(file, allow or ()), expand(paths)
    if not isinstance(model, SymbolClassifier):
        raise InputError(f"{file} is a model of photographs: find needs one of symbols")
    model.require_finder()
    outputs = places(images, save, force) if save else {}
    jobs = [(image, outputs.get(image)) for image in images]
    found: dict[Image, Record] = {}

    def records() -> Iterator[Record]:
        searched = in_batches(
            partial(search, model), jobs, "finding", size=1, lost=lambda job: killed(job[0])
        )
        for image, record in zip(images, searched, strict=True):
            if "error" not in record:
                found[image] = record
            yield record

    try:
        list(successes(records(), as_json))
    finally:
        if save and found:
            classes = model.classes_.tolist()
            names = {outputs[i][1].relative_to(save).as_posix(): r for i, r in found.items()}
            write_whole(save / LISTS[0], "".join(f"{name}\n" for name in classes))
            write_whole(save / LISTS[1], coco_text(names, classes))
        where = ["path", "page"] if any(isinstance(i, Sheet) for i in images) else ["path"]
        tables = [symbol_rows(found, where), count_rows(found, where)][counts:]
        if as_csv:
            print(csv_text(tables[0]), end="")
        for table in () if as_csv or as_json else tables:
            print_table(table)
            print(end="\n" * (table is not tables[-1]))


def places(images: dict[Image, Path], folder: Path, force: bool) -> dict[Image, list[Path]]:
    """For each sheet: its marked picture, and a copy and its labels as YOLO lays them out."""
    outputs: dict[Image, list[Path]] = {}
    taken = {"classes"}
    for name in LISTS:
        vacant(folder / name, force)
    for image, (marked,) in output_names(images, folder, ["found.png"], force).items():
        stem = str(images[image].with_suffix(""))
        stem += f"-{image.page}" if isinstance(image, Sheet) else ""
        while stem.casefold() in taken:
            stem += "_"
        taken.add(stem.casefold())
        copy, labels = folder / "images" / f"{stem}.png", folder / "labels" / f"{stem}.txt"
        outputs[image] = [marked, vacant(copy, force), vacant(labels, force)]
    return outputs


def search(model: SymbolClassifier, jobs: list[tuple[Image, list[Path] | None]]) -> list[Record]:
    ((image, outputs),) = jobs
    (record,) = attempt(model.find, [image])
    if outputs and "error" not in record:
        from signsym.symbols.sheets.marking import with_symbols

        pixels, classes = load_image(image), model.classes_.tolist()
        write_whole(outputs[1], encode(pixels))
        write_whole(outputs[2], yolo_text(record, classes))
        pixels = with_symbols(pixels, record["symbols"], classes)
        write_whole(outputs[0], encode(pixels))
    return [record]


def symbol_rows(found: dict[Image, Record], where: list[str]) -> list[list[Any]]:
    rows = [
        [*(record.get(key, "") for key in where), s["label"], s["score"], *s["box"]]
        for record in found.values()
        for s in record["symbols"]
    ]
    return [[*where, "label", "score", "x0", "y0", "x1", "y1"], *rows]


def count_rows(found: dict[Image, Record], where: list[str]) -> list[list[Any]]:
    rows = [
        [*(record.get(key, "") for key in where), label, count]
        for record in found.values()
        for label, count in (record["counts"] or {"": 0}).items()
    ]
    return [[*where, "label", "count"], *rows]
