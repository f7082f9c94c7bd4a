"""signsym train"""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from typer import Argument, Option

import signsym
from signsym.base import Array, InputError
from signsym.cli.console import printable, vacant
from signsym.cli.options import Assignments, Force, Language, Profiles, chosen
from signsym.cli.scores import report_accuracy, report_finding, report_validation
from signsym.datasets.folders import Labelled
from signsym.datasets.names import heading
from signsym.datasets.photos import read_photos
from signsym.io.files import require_writable
from signsym.io.folders import composed
from signsym.io.images import Source, pages_of
from signsym.learning.folds import require_classes
from signsym.learning.validation import cross_validate
from signsym.models import KINDS

Splits = dict[str, tuple[list[Source], Array]]  # each one's images and labels


class Kind(StrEnum):
    photos = "photos"
    symbols = "symbols"


def train(
    kind: Kind,
    output: Annotated[
        Path, Option("--output", "-o", metavar="MODEL", help="The model file to write.")
    ],
    folder: Annotated[
        Path | None,
        Argument(
            metavar="DIR",
            help="Class folders, or images with labels.csv. For symbols, also one drawing a "
            "class, or sheets with boxes.",
        ),
    ] = None,
    classes: Annotated[
        str,
        Option(metavar="NAME,NAME", help="Classes of photographs by name, with --profile best."),
    ] = "",
    language: Language = None,
    profiles: Profiles = None,
    assignments: Assignments = None,
    force: Force = False,
) -> None:
    require_writable(vacant(output, force))
    names = [composed(name.strip()) for name in classes.split(",") if name.strip()]
    if names and kind == Kind.symbols:
        raise InputError("--classes is for photographs: symbols need their drawings")
    if not folder and len({name.casefold() for name in names}) < 2:
        raise InputError("give a folder to learn from, or for photographs two --classes or more")
    model = getattr(signsym, KINDS[kind])(settings=chosen(profiles, assignments, language))
    if not folder:
        model.fit(classes=with_spelling(names, []))
        print(f"{len(model.classes_)} classes from their names alone, with nothing to score on")
    elif kind == Kind.photos:
        model = train_photos(model, folder, names)
    else:
        model = train_symbols(model, folder)
    model.save(output)
    print(printable(f"Wrote {output}"))


def train_photos(model: Any, folder: Path, names: list[str]) -> Any:
    listed = [Labelled(p.path, p.labels[0], p.split) for p in read_photos(folder) if p.labels]
    held_out = in_splits(listed)
    images, labels = held_out.pop("train")
    names = with_spelling(names, labels.tolist())
    known = [*labels.tolist(), *names]
    require_classes(known, folder, least=1 if model.params.names.use else 2)
    require_trained(held_out, known, folder)
    training = model.prepare(images, labels, names)
    if np.unique(labels, return_counts=True)[1].max() > 1:
        model, tested, scores = cross_validate(model, training)
        report_validation(model, training, tested, scores, folder)
    else:
        model.fit_samples(training)
    report_accuracy(model, held_out)
    return model


def train_symbols(model: Any, folder: Path) -> Any:
    from signsym.datasets.symbols import read_legend

    drawings, sheets = read_legend(folder)
    held_out, boxed = in_splits(drawings), sheets.pop("train", [])
    images, labels = held_out.pop("train", ([], np.array([], str)))
    known = [*labels.tolist(), *(label for sheet in boxed for label, _ in sheet.symbols)]
    require_classes(known, folder, least=1)
    require_trained(held_out, known, folder)
    training = model.prepare(images, labels, boxed)
    model, tested, scores = cross_validate(model, training)
    report_validation(model, training, tested, scores, folder)
    report_accuracy(model, held_out)
    for split, unseen in sheets.items():
        report_finding(model, split, unseen)
    return model


def in_splits(listed: list[Labelled]) -> Splits:
    """Each page of a file is an image of its class."""
    splits: dict[str, list[tuple[Source, str]]] = {}
    for path, label, split in listed:
        splits.setdefault(split or "train", []).extend((page, label) for page in pages_of(path))
    return {
        split: ([image for image, _ in rows], np.array([label for _, label in rows]))
        for split, rows in splits.items()
    }


def require_trained(held_out: Splits, known: list[str], folder: Path) -> None:
    for split, (_, truth) in held_out.items():
        if unknown := set(truth.tolist()) - set(known):
            raise InputError(f"{folder} has {min(unknown)!r} in {split}, but none to train on")


def with_spelling(names: list[str], labels: list[str]) -> list[str]:
    """A name that a folder has too, in whatever case and spacing, is that folder's class."""
    first: dict[str, str] = {}
    for name in [*labels, *names]:
        first.setdefault(heading(name), name)
    return sorted({first[heading(name)] for name in names})
