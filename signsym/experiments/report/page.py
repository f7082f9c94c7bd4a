"""The report: one HTML page that opens offline, Markdown, and each table as CSV and LaTeX."""

import base64
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape

from signsym.experiments.report import formats
from signsym.experiments.report.charts import draw_chart, draw_summary
from signsym.experiments.report.claims import Verdict, verdicts
from signsym.experiments.report.contents import PAPERS, Item
from signsym.experiments.report.results import Results
from signsym.experiments.report.summary import forest_worth, headlines, text_worth
from signsym.io.files import write_whole


def write_report(folder: Path, results: Results, command: str, private: bool = True) -> None:
    """`command` remakes it. Only a `private` report has the page, and galleries."""
    papers: list[dict[str, Any]] = [
        {
            "title": title,
            "lead": f"{forest_worth(results)} {text_worth(results)}".strip()
            if title == "Con-Text"
            else "",
            "verdicts": list(verdicts(title, results)),
            "entries": [
                _entry(folder, item, results)
                for item in items
                if results.table(item.name)
                or (item.name in results.images and (private or item.name.startswith("figure_")))
            ],
        }
        for title, items in PAPERS.items()
    ]
    # A part of the pipeline may have ingested data on which it reports nothing.
    used = {"test source", *(entry["slot"] for paper in papers for entry in paper["entries"])}
    datasets = {slot: dataset for slot, dataset in results.datasets.items() if slot in used}
    summary = list(headlines(results))
    picture = draw_summary(summary) if summary else b""
    if picture:
        write_whole(folder / "figures" / "summary.png", picture)
    changes = results.params.changes().items()
    context = {
        "study": results.params.study,
        "command": command,
        "demo": [slot for slot in datasets if results.is_demo(slot)],
        "summary": [
            ["percent", "data", "ours (95% interval)", "paper"],
            *([h.name, h.data, str(h.ours), f"{h.paper or ''}"] for h in summary),
        ],
        "picture": picture,
        "datasets": [
            ["slot", "data set", "size"],
            *([slot, d["name"], d["size"]] for slot, d in datasets.items()),
        ],
        "changes": ", ".join(f"{key} = {value}" for key, value in changes) or "none",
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
        "claims": _claims,
        "base64": lambda data: base64.b64encode(data).decode(),
    }
    for name in ("report.md", "index.html")[: 1 + private]:
        write_whole(folder / name, templates.get_template(name).render(context))


def _claims(found: list[Verdict]) -> formats.Rows:
    header = ["claim", "verdict", "evidence, with 95% intervals", "data"]
    return [header, *([v.claim.text, v.verdict, v.evidence, v.data] for v in found)]


def _entry(folder: Path, item: Item, results: Results) -> dict[str, Any]:
    """Write an item's files, and give what the templates show of it."""
    data, image, suffix = results.label(item.slot), b"", ".png"
    rows: formats.Rows = []
    if item.name in results.images:
        image, suffix = results.images[item.name].read_bytes(), results.images[item.name].suffix
    else:
        table = formats.estimates(results.table(item.name), results.paper(item.name))
        rows, file = formats.shown(table, item.rows), folder / "tables" / item.name
        label = f"{item.rows} ({data})" if data else item.rows
        write_whole(file.with_suffix(".csv"), formats.spreadsheet(table, label))
        write_whole(file.with_suffix(".tex"), formats.latex(rows, f"{item.title}. {data}"))
        image = draw_chart(table, item, f"{item.title}. Data: {data}") if item.chart else b""
    if image:
        write_whole(folder / "figures" / f"{item.name}{suffix}", image)
    return {**item._asdict(), "data": data, "rows": rows, "image": image, "suffix": suffix}
