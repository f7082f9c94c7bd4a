"""signsym train"""

from collections import Counter
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import numpy as np
from typer import Argument, Option

from signsym.base import Array, InputError
from signsym.cli.console import print_table, printable, vacant
from signsym.cli.options import Force, Language, Profiles
from signsym.config.photos import require_few_enough
from signsym.datasets.duplicates import group_files
from signsym.datasets.loading import load_all
from signsym.datasets.photos import read_photos
from signsym.datasets.symbols import is_ideal, read_symbols
from signsym.io.files import replacing
from signsym.learning.folds import assign_folds, require_classes
from signsym.photos.classifier import PhotoClassifier
from signsym.photos.svm import average_precision
from signsym.symbols.normalisation import load_ink
from signsym.symbols.recogniser import SymbolClassifier
from signsym.symbols.samples import digest

FOLDS = 3


class Kind(StrEnum):
    photos = "photos"
    symbols = "symbols"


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
    force: Force = False,
) -> None:
    settings = {"ocr": {"language": language}} if language else None
    # Entered first, so that a folder that cannot be written to is found before the work is done.
    with replacing(vacant(output, force)) as partial:
        model = (train_photos if kind == "photos" else train_symbols)(
            folder, profiles or [], settings
        )
        model.save(partial)
    print(printable(f"Wrote {output}"))


def train_photos(
    folder: Path, profiles: list[str], settings: dict[str, dict[str, str]] | None
) -> PhotoClassifier:
    photos = [photo for photo in read_photos(folder) if photo.labels]
    paths = [photo.path for photo in photos]
    labels = np.array([photo.labels[0] for photo in photos])
    require_few_enough(len(photos))
    require_classes(labels, folder)
    model = PhotoClassifier(profiles, settings)
    model.require()
    groups = group_files(paths)
    scores = model.fit_and_validate(paths, labels, groups, _folds(labels, groups))
    report(f"{len(paths):,} photographs in {folder}", labels, model.classes_[scores.argmax(axis=1)])
    precision = average_precision(labels[:, None] == model.classes_, scores)
    print(f"Mean average precision: {precision.mean():.1f}")
    return model


def train_symbols(
    folder: Path, profiles: list[str], settings: dict[str, dict[str, str]] | None
) -> SymbolClassifier:
    symbols = read_symbols(folder)
    labels = np.array([symbol.label for symbol in symbols])
    ideal = is_ideal(symbols)
    require_classes([*labels] * (1 + ideal), folder)
    model = SymbolClassifier(profiles, settings)
    paths = [symbol.path for symbol in symbols]
    groups = np.array(load_all(_digest, paths, "checking"))
    described, labels = model.training_set(paths, labels)
    folds = _folds(labels, np.arange(len(labels)) if ideal else groups)
    scores = model.fit_and_validate(described, labels, folds)
    what = (
        f"{len(labels):,} degraded copies of the drawings in {folder} (real ones will be harder)"
        if ideal
        else f"{len(labels):,} drawings in {folder}"
    )
    report(what, labels, model.classes_[scores.argmax(axis=1)])
    return model


def report(what: str, labels: Array, predicted: Array) -> None:
    accuracy, classes = 100 * np.mean(labels == predicted), len(set(labels))
    print(printable(f"Cross-validated accuracy: {accuracy:.1f}% on {what}; {classes} classes"))
    confused = Counter(
        (true, given) for true, given in zip(labels, predicted, strict=True) if true != given
    )
    if confused:
        rows = [
            [true, given, f"{n} of {np.sum(labels == true)}"]
            for (true, given), n in confused.most_common(5)
        ]
        print_table([["Most confused", "taken for", "images"], *rows])


def _folds(labels: Array, groups: Array) -> Array:
    folds = assign_folds(labels, groups, FOLDS)
    if len(set(folds)) < 2:
        raise InputError("the images are all copies of one: each class needs images of its own")
    return folds


def _digest(path: Path) -> str:
    return digest(load_ink(path))
