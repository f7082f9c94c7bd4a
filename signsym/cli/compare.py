"""signsym compare"""

import json
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from signsym.base import InputError
from signsym.cli.console import print_table
from signsym.experiments.comparison import Change, changed_images, changes
from signsym.experiments.report import formats
from signsym.experiments.sources import load_metrics

IMAGES = 3  # for each headline metric
Source = Annotated[
    str, Argument(help="A project, a record, a git revision, a DVC experiment, or workspace.")
]


def compare(
    a: Source,
    b: Source = "workspace",
    as_json: Annotated[bool, Option("--json", help="Print JSON, with every metric.")] = False,
    markdown: Annotated[bool, Option("--markdown", help="Print Markdown.")] = False,
    project: Annotated[Path, Option(help="Whose revisions and experiments are meant.")] = Path(),
) -> None:
    (old, old_params), (new, new_params) = load_metrics(a, project), load_metrics(b, project)
    found = list(changes(old, new))
    if not found:
        raise InputError(f"{a} and {b} have no up-to-date metric in common: run dvc repro")
    params = {k: (v, new_params[k]) for k, v in old_params.items() if new_params.get(k, v) != v}
    images = [
        image
        for metric in (change.metric for change in found if "." not in change.metric)
        for image in changed_images(metric, old[metric], new[metric], IMAGES)
    ]
    alone = sorted(old.keys() ^ new.keys())
    if as_json:
        lists = {"metrics": list(map(as_record, found)), "images": [i._asdict() for i in images]}
        print(json.dumps({"a": a, "b": b, "params": params, **lists, "only_in_one": alone}))
        return
    shown = [change for change in found if "." not in change.metric or change.verdict != "same"]
    tables: list[formats.Rows] = [
        [("metric", "A", "B", "B - A (95% interval)", "verdict"), *map(as_row, shown)],
        [("parameter", "A", "B"), *((key, str(x), str(y)) for key, (x, y) in params.items())],
        [
            ("in", "image that changed most", "A", "B"),
            *((m, i, f"{x:.0f}", f"{y:.0f}") for m, i, x, y in images),
        ],
    ]
    for rows in (rows for rows in tables if rows[1:]):
        if markdown:
            print(formats.markdown(rows, numeric=False))
        else:
            print_table(rows)
        print()
    print(f"{len(found) - len(shown)} more metrics are the same; {len(alone)} are in only one run.")


def as_row(change: Change) -> tuple[str, ...]:
    difference = "" if change.verdict == "same" else str(change.difference)
    return change.metric, f"{change.a:,.2f}", f"{change.b:,.2f}", difference, change.verdict


def as_record(change: Change) -> dict[str, Any]:
    value, low, high = change.difference
    bounds = [low, high] if change.difference.bounded else None
    return change._asdict() | {"difference": value, "interval": bounds}
