"""Why a drawing got its label, in words and as a picture."""

from typing import Any

import cv2
import numpy as np

from signsym.base import Array
from signsym.io.images import Source, load_image, longer_side, resize
from signsym.symbols.lattice_classifier import Evidence

CONCEPTS, WORDS = 3, 8  # shown in an explanation
PLACES = "top left,top,top right,left,centre,right,bottom left,bottom,bottom right".split(",")


def reasons(evidence: list[Evidence], label: Any, words: Array, points: Array) -> dict[str, Any]:
    """The "why" and the deciding "concepts", from each point's words."""
    deciding = sorted(
        (e for e in evidence if label in e.classes and e.weight), key=lambda e: -e.weight
    )
    concepts: list[dict[str, Any]] = [
        {
            "weight": round(e.weight, 4),
            "classes": e.classes,
            "shared words": len(e.words),
            "words": e.words[:WORDS].tolist(),
            "points": np.unique(
                points[np.isin(words, e.words[:WORDS]).any(axis=1)], axis=0
            ).tolist(),
        }
        for e in deciding[:CONCEPTS]
    ]
    first = concepts[0]
    holders = ", ".join(f"{n} {name}" for name, n in first["classes"].items())
    place = _place(first["points"], points)
    why = f"{first['shared words']} words shared with {holders}; the rarest lie at the {place}"
    return {"why": why, "concepts": concepts}


def with_evidence(source: Source, record: dict[str, Any]) -> Array:
    """A drawing with a ring on each point that carries a deciding concept's rarest words."""
    picture = resize(load_image(source, 512), 512)
    for x, y in (point for concept in record["concepts"] for point in concept["points"]):
        centre = np.rint((np.array([x, y]) + 0.5) * 512 / longer_side(source)).astype(int)
        cv2.circle(picture, centre.tolist(), 7, (213, 94, 0), 2, cv2.LINE_AA)
    return picture


def _place(chosen: list[list[int]], points: Array) -> str:
    """The ninth of the symbol that holds most of the chosen points."""
    x, y = (
        ((np.reshape(chosen, (-1, 2)) - points.min(axis=0)) * 3 // (np.ptp(points, axis=0) + 1))
        .astype(int)
        .T
    )
    return PLACES[np.bincount(3 * y + x, minlength=9).argmax()]
