"""The tables of symbols found on sheets. A sheet is the unit of their intervals."""

from collections.abc import Iterator, Sequence

import numpy as np

from signsym.experiments.outcomes import Outcomes, calibration_error
from signsym.experiments.tables import Cell
from signsym.symbols.sheets.scoring import THRESHOLD, Scored


def measures(
    method: str, names: list[str], sheets: Sequence[Scored], least: float
) -> Iterator[Cell]:
    for measure, outcomes in _rates(names, sheets, least).items():
        yield Cell("finding", method, measure, outcomes)
    labels, scores, true = map(np.concatenate, zip(*sheets, strict=True))
    groups = np.repeat(names, [len(sheet.scores) for sheet in sheets])
    own = labels[:, None] == np.unique(labels[true])
    rows = [f"{name} {number}" for number, name in enumerate(groups)]
    ranking = Outcomes.of(
        rows, groups, np.where(own, scores[:, None], -np.inf), own & true[:, None]
    )
    yield Cell("finding", method, "AP", ranking)
    if least == THRESHOLD:
        gap = calibration_error(scores[scores >= least], true[scores >= least])
        yield Cell("finding", method, "calibration error", Outcomes.plain(gap))


def class_cells(names: list[str], sheets: Sequence[Scored]) -> Iterator[Cell]:
    for label in np.unique(np.concatenate([sheet.labels[sheet.true] for sheet in sheets])):
        own = [Scored(*(part[sheet.labels == label] for part in sheet)) for sheet in sheets]
        for measure, outcomes in _rates(names, own, THRESHOLD).items():
            yield Cell("finding_classes", label, measure, outcomes)


def best_threshold(sheets: Sequence[Scored]) -> float:
    """The score from which F is highest, with the answers in view."""
    _, scores, true = map(np.concatenate, zip(*sheets, strict=True))
    order = np.argsort(-scores, kind="stable")[: np.isfinite(scores).sum()]
    f = true[order].cumsum() / (true.sum() + 1 + np.arange(len(order)))
    return float(scores[order[f.argmax()]]) if len(order) else np.inf


def _rates(names: list[str], sheets: Sequence[Scored], least: float) -> dict[str, Outcomes]:
    right, found, wanted = np.array([sheet.counts(least) for sheet in sheets]).T
    parts = {
        "F": (2 * right, found + wanted),
        "recall": (right, wanted),
        "precision": (right, found),
    }
    return {measure: Outcomes.of(names, names, *part) for measure, part in parts.items()}
