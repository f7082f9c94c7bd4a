"""signsym lattice"""

import json
from pathlib import Path
from typing import Any

from signsym.base import InputError
from signsym.commands.console import printable, vacant
from signsym.files import replacing
from signsym.lattice import Lattice, association_rules, draw_hasse, read_context


def lattice(
    file: Path,
    as_json: bool,
    min_support: int,
    concepts: bool,
    confidence: float | None,
    draw: Path | None,
    force: bool,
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
