"""What `signsym train` says of its model."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from signsym.base import Array
from signsym.cli.console import print_table, printable
from signsym.io.images import Source
from signsym.learning.estimator import TrainingSet
from signsym.photos.svm import mean_average_precision

NOUNS = {"photos": "photographs", "symbols": "drawings"}


def report_validation(
    model: Any, training: TrainingSet, tested: Array, scores: Array, folder: Path
) -> None:
    real = training.real[tested]
    what = f"{real.sum():,} {NOUNS[model.kind]} in {folder}"
    if not real.all():
        copies = f"{(~real).sum():,} degraded copies of single drawings (real ones will be harder)"
        what = f"{what} and {copies}" if real.any() else f"{copies} in {folder}"
    _report("Cross-validated accuracy", what, model, training.labels[tested], scores)


def report_accuracy(model: Any, held_out: Mapping[str, tuple[Sequence[Source], Array]]) -> None:
    for split, (images, truth) in held_out.items():
        what = f"{len(truth):,} {NOUNS[model.kind]} of {split}, which it did not learn from"
        _report("Accuracy", what, model, truth, model.predict_proba(images))


def report_finding(model: Any, split: str, sheets: Sequence[Any]) -> None:
    from signsym.symbols.sheets.scoring import score_sheet

    found, classes = model.find([sheet.path for sheet in sheets]), model.classes_.tolist()
    scored = (
        score_sheet(f["symbols"], s.symbols, classes) for f, s in zip(found, sheets, strict=True)
    )
    right, given, wanted = np.sum([sheet.counts() for sheet in scored], axis=0)
    print(
        f"F: {200 * right / max(given + wanted, 1):.1f} on {len(sheets)} sheets of {split}, which "
        f"it did not learn from; found {right:,} of {wanted:,} symbols, and {given - right:,} false"
    )


def _report(measure: str, what: str, model: Any, labels: Array, scores: Array) -> None:
    classes = model.classes_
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
    if model.kind == "photos":
        precision = mean_average_precision(labels[:, None] == classes, scores)
        print(f"Mean average precision: {precision:.1f}")
