"""signsym lattice"""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from signsym.base import InputError
from signsym.cli.console import printable, vacant
from signsym.cli.options import Force, Json
from signsym.lattice import (
    Context,
    Lattice,
    association_rules,
    implication_basis,
    read_cells,
    read_context,
    scale,
    write_diagram,
)
from signsym.lattice.diagram import FORMATS

LISTED_OBJECTS, LISTED_ATTRIBUTES = 20, 40


def lattice(
    file: Annotated[Path, Argument(help="A formal context: Burmeister .cxt, or CSV.")],
    as_json: Json = False,
    min_support: Annotated[
        str,
        Option(
            metavar="SUPPORT",
            help="Keep what holds for this many objects (5), or this share of them (0.2, 20%).",
        ),
    ] = "0",
    concepts: Annotated[
        bool, Option("--concepts", help="List the concepts. Only --json gives long ones in full.")
    ] = False,
    implications: Annotated[
        bool, Option("--implications", help="List the Duquenne-Guigues basis.")
    ] = False,
    confidence: Annotated[
        float | None,
        Option(
            "--rules",
            min=0,
            max=1,
            metavar="CONFIDENCE",
            help="List the association rules that are at least this sure.",
        ),
    ] = None,
    scaled: Annotated[
        bool, Option("--scale", help="Make an attribute of each value of a many-valued column.")
    ] = False,
    ordinal: Annotated[
        list[str] | None,
        Option(
            metavar="COLUMN[=LOW,...,HIGH]",
            help="Scale this column by its numbers, or in the order given. May be repeated. "
            "Implies --scale.",
        ),
    ] = None,
    draw: Annotated[
        Path | None,
        Option(metavar="FILE", help="Draw the Hasse diagram, as .png, .svg, .pdf or .dot."),
    ] = None,
    force: Force = False,
) -> None:
    if draw and vacant(draw, force).suffix.lower() not in FORMATS:
        raise InputError(f"{draw} should end in .png, .svg, .pdf or .dot")
    context = _read(file, scaled, ordinal or [])
    try:
        built = Lattice(context, min_support)
        basis = implication_basis(context, min_support) if implications else []
        rules = [] if confidence is None else association_rules(built, confidence)
        if draw:
            write_diagram(built, draw)
    except InputError as error:
        raise InputError(f"{file}: {error}") from error
    summary: dict[str, Any] = {
        "objects": len(context.objects),
        "attributes": len(context.attributes),
        "concepts": len(built),
        "edges": len(built.edges),
    }
    if as_json:
        if concepts:
            summary["concept_list"] = [concept._asdict() for concept in built]
            summary["edge_list"] = built.edges.tolist()
        if implications:
            summary["implications"] = [implication._asdict() for implication in basis]
        if confidence is not None:
            summary["rules"] = [rule._asdict() for rule in rules]
        print(json.dumps(summary))
        return
    if implications:
        summary["implications"] = len(basis)
    print(", ".join(f"{count:,} {name}" for name, count in summary.items()))
    for extent, intent in built if concepts else ():
        print(f"{_set(extent, LISTED_OBJECTS)}  {_set(intent, LISTED_ATTRIBUTES)}")
    for premise, conclusion, support in basis:
        print(f"{_set(premise)} => {_set(conclusion)}  support {support}")
    for premise, conclusion, support, share in rules:
        print(f"{_set(premise)} -> {_set(conclusion)}  support {support}, confidence {share:.2f}")


def _read(file: Path, scaled: bool, ordinal: list[str]) -> Context:
    if file.suffix.lower() == ".cxt" and ordinal:
        raise InputError(f"{file} holds only crosses, so it has nothing to order: drop --ordinal")
    if file.suffix.lower() == ".cxt" or not (scaled or ordinal):
        return read_context(file)
    frame, orders = read_cells(file), dict[str, list[str] | None]()
    for text in ordinal:
        name, _, order = (text, "", "") if text in frame.columns else text.partition("=")
        orders[name.strip()] = order.split(";" if ";" in order else ",") if order else None
    try:
        return scale(frame, orders)
    except InputError as error:
        raise InputError(f"{file}: {error}") from error


def _set(names: Sequence[str], most: int | None = None) -> str:
    if most and len(names) > most:
        names = [*names[: most // 4], f"... {len(names):,} in all"]
    return printable(f"{{{', '.join(names)}}}")
