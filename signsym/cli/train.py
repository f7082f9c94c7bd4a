"""signsym train"""

from collections import Counter
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import numpy as np
from typer import Argument, Option

import signsym
from signsym.base import Array, InputError
from signsym.cli.console import print_table, printable, vacant
from signsym.cli.options import Assignments, Force, Language, Profiles, chosen
from signsym.datasets.folders import Labelled
from signsym.datasets.photos import read_photos
from signsym.datasets.symbols import read_symbols
from signsym.io.files import require_writable
from signsym.io.images import Source, pages_of
from signsym.learning.folds import require_classes
from signsym.learning.validation import cross_validate
from signsym.models import KINDS
from signsym.photos.svm import mean_average_precision


class Kind(StrEnum):
    photos = "photos"
    symbols = "symbols"


NOUNS = {Kind.photos: "photographs", Kind.symbols: "drawings"}


def train(
    kind: Kind,
    folder: Annotated[
        Path,
        Argument(
            metavar="DIR",
            help="Class folders, or images with labels.csv. For symbols, also one drawing a class.",
        ),
    ],
    output: Annotated[
        Path, Option("--output", "-o", metavar="MODEL", help="The model file to write.")
    ],
    language: Language = None,
    profiles: Profiles = None,
    assignments: Assignments = None,
    force: Force = False,
) -> None:
    require_writable(vacant(output, force))
    model = getattr(signsym, KINDS[kind])(settings=chosen(profiles, assignments, language))
    splits = read_splits(kind, folder)
    images, labels = splits.pop("train")
    require_classes(labels.tolist(), folder, least=2 if kind == Kind.photos else 1)
    for split, (_, truth) in splits.items():
        if unknown := set(truth.tolist()) - set(labels.tolist()):
            raise InputError(f"{folder} has {min(unknown)!r} in {split}, but none to train on")
    training = model.training_set(images, labels)
    model, tested, scores = cross_validate(model, training)
    real = training.real[tested]
    what = f"{real.sum():,} {NOUNS[kind]} in {folder}"
    if not real.all():
        copies = f"{(~real).sum():,} degraded copies of single drawings (real ones will be harder)"
        what = f"{what} and {copies}" if real.any() else f"{copies} in {folder}"
    report("Cross-validated accuracy", what, kind, training.labels[tested], model.classes_, scores)
    for split, (held_out, truth) in splits.items():
        what = f"{len(truth):,} {NOUNS[kind]} of {split}, which it did not learn from"
        report("Accuracy", what, kind, truth, model.classes_, model.predict_proba(held_out))
    model.save(output)
    print(printable(f"Wrote {output}"))


def read_splits(kind: Kind, folder: Path) -> dict[str, tuple[list[Source], Array]]:
    """The images and labels of each split. Each page of a file is an image of its class."""
    if kind == Kind.symbols:
        listed = read_symbols(folder)
    else:
        listed = [Labelled(p.path, p.labels[0], p.split) for p in read_photos(folder) if p.labels]
    splits: dict[str, list[tuple[Source, str]]] = {}
    for path, label, split in listed:
        splits.setdefault(split or "train", []).extend((page, label) for page in pages_of(path))
    return {
        split: ([image for image, _ in rows], np.array([label for _, label in rows]))
        for split, rows in splits.items()
    }


def report(
    measure: str, what: str, kind: Kind, labels: Array, classes: Array, scores: Array
) -> None:
    predicted = np.where(scores.any(axis=1), classes[scores.argmax(axis=1)], "nothing")
    accuracy = 100 * np.mean(labels == predicted)
    print(printable(f"{measure}: {accuracy:.1f}% on {what}; {len(classes)} classes"))
    confused = Counter(
        (true, given) for true, given in zip(labels, predicted, strict=True) if true != given
    )
    if confused:
        rows = [
            [true, given, f"{n} of {np.sum(labels == true)}"]
            for (true, given), n in confused.most_common(5)
        ]
        print_table([["Most confused", "taken for", "images"], *rows])
    if kind == Kind.photos:
        precision = mean_average_precision(labels[:, None] == classes, scores)
        print(f"Mean average precision: {precision:.1f}")
