"""Why a drawing got its label, in words and as a picture."""

from typing import Any

import cv2
import numpy as np

from signsym.base import Array
from signsym.io.images import Source, load_image, longer_side, resize
from signsym.lattice import Context, Lattice
from signsym.symbols.lattice_classifier import Evidence

CONCEPTS, WORDS = 3, 8  # shown in an explanation
PLACES = "top left,top,top right,left,centre,right,bottom left,bottom,bottom right".split(",")
SIDE, PATCH, PATCHES = 512, 96, 4  # of the picture
COLOURS = (213, 94, 0), (0, 114, 178), (0, 158, 115)
GREY = (90, 90, 90)


def deciding_concepts(evidence: list[Evidence], label: Any) -> list[Evidence]:
    deciding = [e for e in evidence if label in e.classes and e.weight]
    return sorted(deciding, key=lambda e: -e.weight)[:CONCEPTS]


def reasons(deciding: list[Evidence], words: Array, points: Array) -> dict[str, Any]:
    """The "why" and the deciding "concepts", from each point's words."""
    concepts: list[dict[str, Any]] = [
        {
            "weight": round(e.weight, 4),
            "classes": e.classes,
            "drawings": e.drawings,
            "shared words": len(e.words),
            "words": e.words[:WORDS].tolist(),
            "points": np.unique(
                points[np.isin(words, e.words[:WORDS]).any(axis=1)], axis=0
            ).tolist(),
        }
        for e in deciding
    ]
    first = concepts[0]
    holders = ", ".join(f"{n} of class {name}" for name, n in first["classes"].items())
    if first["drawings"] not in (None, sum(first["classes"].values())):
        holders += " (counting copies)"
    place = _place(first["points"], points)
    why = f"{first['shared words']} words shared with {holders}; most telling at the {place}"
    return {"why": why, "concepts": concepts}


def with_evidence(source: Source, record: dict[str, Any]) -> Array:
    """A picture of a record from `explain`, with a colour for each deciding concept.

    It has the drawing with the points of their most telling words ringed, the patches around
    some of those points, and the concepts' Hasse diagram.
    """
    drawing = resize(load_image(source, SIDE), SIDE)
    if not record["concepts"]:
        return drawing
    picture = np.full((SIDE, 3 * SIDE - PATCH, 3), 255, np.uint8)
    picture[: drawing.shape[0], : drawing.shape[1]] = drawing
    scale = SIDE / longer_side(source)
    for number, (concept, colour) in enumerate(zip(record["concepts"], COLOURS, strict=False)):
        points = (np.reshape(concept["points"], (-1, 2)) + 0.5) * scale
        for point in points.round().astype(int):
            cv2.circle(picture, point.tolist(), 6 + 3 * number, colour, 2, cv2.LINE_AA)
        top, symbols = 50 + number * SIDE // CONCEPTS, sum(concept["classes"].values())
        title = f"{number + 1}: {concept['shared words']} words shared with {symbols} symbols"
        _write(picture, title, (SIDE + 20, top - 12), colour)
        for i, patch in enumerate(_patches(drawing, points)):
            left = SIDE + 20 + i * (PATCH + 8)
            picture[top : top + PATCH, left : left + PATCH] = patch
            cv2.rectangle(picture, (left, top), (left + PATCH, top + PATCH), colour, 2)
    _draw_diagram(picture, record["diagram"])
    return picture


def diagram_of(deciding: list[Evidence]) -> dict[str, Any]:
    """The concepts and their joins, which are concepts too: what several have in common."""
    intents = np.array([e.intent for e in deciding])
    lattice = Lattice(Context(intents[:, intents.any(axis=0)]), min_support=1)
    nodes = [
        {"above": list(map(int, extent)), "attributes": len(intent)} for extent, intent in lattice
    ]
    return {"nodes": nodes, "edges": lattice.edges.tolist()}


def _patches(drawing: Array, points: Array) -> list[Array]:
    """Around the points that lie farthest apart."""
    chosen, side = list(points[:1]), SIDE // 4
    while 0 < len(chosen) < min(PATCHES, len(points)):
        gaps = np.linalg.norm(points[:, None] - chosen, axis=2).min(axis=1)
        chosen.append(points[gaps.argmax()])
    return [resize(cv2.getRectSubPix(drawing, (side, side), p.tolist()), PATCH) for p in chosen]


def _draw_diagram(picture: Array, diagram: dict[str, Any]) -> None:
    """A node lies over the middle of the concepts that it joins, and higher the more it joins."""
    places = [
        (int(2 * SIDE + 130 * np.mean(node["above"])), SIDE + 70 - 160 * len(node["above"]))
        for node in diagram["nodes"]
    ]
    for upper, lower in diagram["edges"]:
        cv2.line(picture, places[upper], places[lower], GREY, 1, cv2.LINE_AA)
    for (x, y), node in zip(places, diagram["nodes"], strict=True):
        colour = COLOURS[node["above"][0]] if len(node["above"]) == 1 else GREY
        cv2.circle(picture, (x, y), 9, colour, cv2.FILLED, cv2.LINE_AA)
        _write(picture, str(node["attributes"]), (x + 14, y + 5), colour)
    _write(picture, "Attributes of each concept, and in common", (2 * SIDE - 20, SIDE - 40), GREY)


def _write(picture: Array, text: str, at: tuple[int, int], colour: tuple[int, ...]) -> None:
    cv2.putText(picture, text, at, cv2.FONT_HERSHEY_SIMPLEX, 0.55, colour, 1, cv2.LINE_AA)


def _place(chosen: list[list[int]], points: Array) -> str:
    """The ninth of the symbol that holds most of the chosen points."""
    x, y = (
        ((np.reshape(chosen, (-1, 2)) - points.min(axis=0)) * 3 // (np.ptp(points, axis=0) + 1))
        .astype(int)
        .T
    )
    return PLACES[np.bincount(3 * y + x, minlength=9).argmax()]
