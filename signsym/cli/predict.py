"""signsym predict"""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from signsym.base import InputError
from signsym.cli.console import Record, expand, output_names, print_table, successes
from signsym.cli.options import Force, Json, Paths
from signsym.io.files import write_whole
from signsym.io.images import ImageError, encode, load_image
from signsym.io.tables import csv_text
from signsym.learning.estimator import ImageClassifier
from signsym.models import load_model
from signsym.runtime.parallel import in_batches
from signsym.symbols.recogniser import with_evidence

PHOTOS = 512  # at a time


def predict(
    file: Annotated[Path, Argument(metavar="MODEL", help="A file from signsym train.")],
    paths: Paths,
    as_json: Json = False,
    as_csv: Annotated[bool, Option("--csv", help="Print CSV.")] = False,
    save: Annotated[
        Path | None,
        Option(metavar="DIR", help="For symbols: save each with the parts that decided marked."),
    ] = None,
    force: Force = False,
) -> None:
    if as_json and as_csv:
        raise InputError("choose one of --json and --csv")
    model, images = load_model(file), expand(paths)
    if save and model.kind != "symbols":
        raise InputError("--save is for symbol models: for photographs, use signsym read --save")
    model.require()
    outputs = (
        dict(zip(map(str, images), output_names(images, save, ["why.png"], force), strict=True))
        if save
        else {}
    )

    def records() -> Iterator[Record]:
        for record in explain_all(model, list(images)):
            if save and "error" not in record:
                write_whole(
                    outputs[record["path"]][0], encode(with_evidence(record["path"], record))
                )
            yield record

    rows: list[list[object]] = [["path", "label", "score", "why"]]
    try:
        for record in successes(records(), as_json):
            rows.append(
                [
                    record["path"],
                    record["label"] or "",
                    record["scores"].get(record["label"], ""),
                    record["why"],
                ]
            )
    finally:
        if as_csv:
            print(csv_text(rows), end="")
        elif not as_json:
            print_table(rows)


def explain_all(model: ImageClassifier, paths: list[Path]) -> Iterator[Record]:
    if model.kind == "symbols":
        return in_batches(partial(explain_files, model), paths, "predicting", size=64)
    # A photo model holds its training set, so it stays here and sends out the per-image work.
    parts = (paths[start : start + PHOTOS] for start in range(0, len(paths), PHOTOS))
    return (record for part in parts for record in explain_files(model, part))


def explain_files(model: ImageClassifier, paths: list[Path]) -> list[Record]:
    try:
        found = dict(zip(paths, model.explain(paths), strict=True))
    except ImageError:  # which is rare, so files are checked only now
        found = {path: {"error": fault} for path in paths if (fault := _fault(path))}
        if readable := [path for path in paths if path not in found]:
            found |= zip(readable, model.explain(readable), strict=True)
    return [{"path": str(path), **found[path]} for path in paths]


def _fault(path: Path) -> str | None:
    try:
        load_image(path, 64)
    except ImageError as error:
        return error.reason
    return None
