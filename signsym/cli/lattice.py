"""signsym lattice"""

import json
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from signsym.base import InputError
from signsym.cli.console import printable, vacant
from signsym.cli.options import Force, Json
from signsym.io.files import replacing
from signsym.lattice import Lattice, association_rules, draw_hasse, read_context


def lattice(
    file: Annotated[Path, Argument(help="A formal context: Burmeister .cxt, or CSV.")],
    as_json: Json = False,
    min_support: Annotated[
        int, Option(min=0, help="Keep the concepts with at least this many objects.")
    ] = 0,
    concepts: Annotated[bool, Option("--concepts", help="List the concepts.")] = False,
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
    draw: Annotated[
        Path | None, Option(metavar="IMAGE", help="Draw the Hasse diagram, as .png, .svg or .pdf.")
    ] = None,
    force: Force = False,
) -> None:
    if draw and vacant(draw, force).suffix.lower() not in (".png", ".svg", ".pdf"):
        raise InputError(f"{draw} should end in .png, .svg or .pdf")
    context = read_context(file)
    built = Lattice(context, min_support)
    if draw:
        with replacing(draw) as partial:
            draw_hasse(built).savefig(partial)
    rules = [] if confidence is None else association_rules(built, confidence)
    summary: dict[str, Any] = {
        "objects": len(context.objects),
        "attributes": len(context.attributes),
        "concepts": len(built),
        "edges": len(built.edges),
    }
    if as_json:
        if concepts:
            summary |= {
                "concept_list": [concept._asdict() for concept in built],
                "edge_list": built.edges.tolist(),
            }
        if confidence is not None:
            summary["rules"] = [rule._asdict() for rule in rules]
        print(json.dumps(summary))
        return
    print(", ".join(f"{count:,} {name}" for name, count in summary.items()))
    for extent, intent in built if concepts else ():
        print(printable(f"{{{', '.join(extent)}}}  {{{', '.join(intent)}}}"))
    for premise, conclusion, support, share in rules:
        print(
            printable(
                f"{{{', '.join(premise)}}} -> {{{', '.join(conclusion)}}}  support "
                f"{support}, confidence {share:.2f}"
            )
        )
