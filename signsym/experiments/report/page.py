"""The report: one HTML page that opens offline, Markdown, and each table as CSV and LaTeX."""

import base64
from pathlib import Path
from typing import Any

import pandas as pd
from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape

from signsym.experiments.report import formats
from signsym.experiments.report.charts import draw_chart
from signsym.experiments.report.claims import verdicts
from signsym.experiments.report.contents import PAPERS, Item
from signsym.experiments.report.results import Results
from signsym.experiments.tables import write_table
from signsym.io.files import write_whole


def write_report(
    folder: Path,
    results: Results,
    study: str,
    changes: dict[str, Any],
    command: str,
    private: bool = True,
) -> None:
    """`changes` are the parameters that differ from the defaults.

    Only a `private` report has the page, and galleries.
    """
    papers: list[dict[str, Any]] = [
        {
            "title": title,
            "claims": [
                ["claim", "verdict", "evidence", "data"],
                *verdicts(title, results, private),
            ],
            "entries": [
                _entry(folder, item, results) for item in items if private or _public(item, results)
            ],
        }
        for title, items in PAPERS.items()
    ]
    # A part of the pipeline may have ingested data on which it reports nothing.
    used = {"test source", *(entry["slot"] for paper in papers for entry in paper["entries"])}
    datasets = {slot: dataset for slot, dataset in results.datasets.items() if slot in used}
    context = {
        "study": study,
        "command": command,
        "demo": [slot for slot in datasets if results.is_demo(slot)],
        "datasets": [
            ["slot", "data set", "size"],
            *([slot, results.label(slot), d["size"]] for slot, d in datasets.items()),
        ],
        "changes": ", ".join(f"{key} = {value}" for key, value in changes.items()) or "none",
        "versions": ", ".join(f"{name} {version}" for name, version in results.versions.items()),
        "papers": [paper for paper in papers if any(entry["rows"] for entry in paper["entries"])],
    }
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=select_autoescape(),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters |= {
        "table": formats.markdown,
        "text": formats.escape_markdown,
        "base64": lambda data: base64.b64encode(data).decode(),
    }
    for name in ("report.md", "index.html")[: 1 + private]:
        write_whole(folder / name, templates.get_template(name).render(context))


def _public(item: Item, results: Results) -> bool:
    return not item.name.startswith("gallery_") and (
        results.has(item.name) or item.name in results.images
    )


def _entry(folder: Path, item: Item, results: Results) -> dict[str, Any]:
    """Write an item's files, and give what the templates show of it."""
    data, rows, image, suffix = results.label(item.slot), [], b"", ".png"
    if item.name == "symbol_rates" and "test source" in results.datasets:
        data += f"; the test source is {results.dataset('test source')}"
    if item.name in results.images:
        image = results.images[item.name].read_bytes()
        suffix = results.images[item.name].suffix
    elif results.has(item.name):
        table = results.table(item.name)
        rows = formats.cells(table)
        _export(folder / "tables", item, table, rows, data)
        image = draw_chart(table, item, f"{item.title}. Data: {data}") if item.chart else b""
    if image:
        write_whole(folder / "figures" / f"{item.name}{suffix}", image)
    return {**item._asdict(), "data": data, "rows": rows, "image": image, "suffix": suffix}


def _export(folder: Path, item: Item, table: pd.DataFrame, rows: formats.Rows, data: str) -> None:
    label = f"{table.index.name} ({data})" if data else str(table.index.name)
    write_table(folder, item.name, table.to_dict("index"), label)
    write_whole(folder / f"{item.name}.tex", formats.latex(rows, f"{item.title}. {data}"))
