"""Compare a run's numbers with the recorded ones."""

import math
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from signsym.config.data import is_demo

Numbers = Mapping[str, Mapping[str, Mapping[str, float]]]


class Tolerance(NamedTuple):
    points: float
    share: float  # of the recorded value, on top
    reason: str


OCR = Tolerance(3, 0, "another Tesseract reads some words differently")
FEW_WORDS = Tolerance(6, 0.1, "another Tesseract, on few words")
PIXELS = Tolerance(2, 0, "another processor rounds a feature differently, and the forest follows")
WORDS = Tolerance(4, 0, "another processor's k-means settles on other words")
RATE = Tolerance(1, 0, "another processor's k-means, averaged over thousands of symbols")
FEW_IMAGES = Tolerance(35, 0, "other words reorder the few test images of one class")
UNSTEADY = Tolerance(12, 0, "the literal level swings with the trees or the words")
SIZE = Tolerance(5, 0.5, "a lattice's size swings with the words")
EXACT = Tolerance(0, 0, "no arithmetic is involved")
TOLERANCES = {
    "reading": OCR,
    "cues": OCR,
    "readers": FEW_WORDS,
    "text_choices": FEW_WORDS,
    "missed_words": FEW_WORDS,
    "false_text": SIZE,
    "background": PIXELS,
    "background_curve": PIXELS,
    "out_of_bag": PIXELS,
    "photo_classes": FEW_IMAGES,
    "photo_classes_literal": FEW_IMAGES,
    "lattice_size": SIZE,
    "lattice_growth": SIZE,
    "worked_example": EXACT,
}
DEMO_SIZES = {
    "demo.scenes": "scenes.path",
    "demo.shop_classes": "photos.path",
    "demo.shops": "photos.path",
    "demo.symbols": "symbols.train",
}


class Fault(NamedTuple):
    number: str
    recorded: str
    now: str
    allowed: str


def tolerance(table: str, row: str, column: str) -> Tolerance:
    if table == "metrics":
        return {"text": OCR, "symbols": RATE}.get(row, WORDS)
    if (table, row) == ("symbol_rates", "lattice") and column in ("plain", "turned"):
        return RATE
    if "literal" in column and table in (
        "background_curve",
        "symbol_degradations",
        "precision_recall",
    ):
        return UNSTEADY
    if (table, row) == ("lattice_size", "Table I"):
        return EXACT
    if table == "lattices" and not column.startswith("rate"):
        return SIZE
    return TOLERANCES.get(table, WORDS)


def compare(recorded: Numbers, now: Numbers, whole: bool = True) -> Iterator[Fault]:
    """Numbers that moved, vanished or appeared. Unless `whole`, only the tables of `now` count."""
    old, new = (
        _flat({table: rows for table, rows in numbers.items() if whole or table in now})
        for numbers in (recorded, now)
    )
    for key in {**old, **new}:
        limit, was, value = tolerance(*key), old.get(key), new.get(key)
        allowed = limit.points + limit.share * abs(was or 0)
        if key[0].startswith("lattice") and key[2].endswith(" sd"):
            allowed += limit.share * old.get((*key[:2], key[2].removesuffix(" sd")), 0)
        if not whole and key[0] == "metrics" and key[1] not in now["metrics"]:
            continue
        if (
            was is None
            or value is None
            or math.isnan(value)
            or not abs(value - was) <= allowed + 1e-9
        ):
            yield Fault(
                " / ".join(key), _shown(was), _shown(value), f"±{allowed:.3g}: {limit.reason}"
            )


def other_parameters(recorded: Mapping[str, Any], now: Mapping[str, Any]) -> Iterator[Fault]:
    """Parameters that differ, but for the size of demo data that the record does not use."""
    for key, value in now.items():
        unused = key in DEMO_SIZES and not is_demo(recorded[DEMO_SIZES[key]])
        if key in recorded and recorded[key] != value and not unused:
            yield Fault(f"parameter {key}", str(recorded[key]), str(value), "the same")


def count(numbers: Numbers) -> int:
    return len(_flat(numbers))


def _flat(numbers: Numbers) -> dict[tuple[str, str, str], float]:
    return {
        (table, row, column): value
        for table, rows in numbers.items()
        for row, values in rows.items()
        for column, value in values.items()
        if column != "p"  # from three folds it can swing anywhere; what it rests on is checked
    }


def _shown(value: float | None) -> str:
    return "missing" if value is None else f"{value:g}"


def headline(recorded: Numbers, now: Numbers) -> list[list[str]]:
    """A short table of a run that passed: its metrics, or else its first numbers."""
    old, new = _flat(recorded), _flat(now)
    keys = [key for key in new if key[0] == "metrics"] or [
        key for key in new if not key[2].endswith((" sd", " low", " high"))
    ][:8]
    return [
        ["what", "recorded", "now"],
        *([" / ".join(key), _shown(old[key]), _shown(new[key])] for key in keys),
    ]
