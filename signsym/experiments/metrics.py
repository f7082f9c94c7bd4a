"""The numbers that DVC shows as metrics. Their stages are cheap, as DVC never caches them."""

from pathlib import Path

from signsym.experiments.outcomes import Outcomes
from signsym.experiments.tables import Table, Tables, is_timing, rounded, write_tables
from signsym.io.packs import write_json

HEADLINES = {  # each one's table, row and column
    "text": {
        "chars": ("reading", "proposed", "character rate"),
        "precision": ("reading", "proposed", "character precision"),
        "words": ("reading", "proposed", "word F"),
        "removed": ("background", "held-out training images", "background removed"),
        "kept": ("background", "held-out training images", "text kept"),
    },
    "photos": {name: ("photo_map", "mAP", name) for name in ("visual", "text", "fused")},
    "symbols": {
        "rate": ("symbol_rates", "lattice", "plain"),
        "turned": ("symbol_rates", "lattice", "turned"),
        "transfer": ("symbol_rates", "lattice", "test source"),
        "answers_kept": ("symbol_refusals", "all", "right answers kept"),
        "strangers_refused": ("symbol_strangers", "all", "refused"),
        "calibration_error": ("symbol_refusals", "all", "calibration error"),
        "shared_weight": ("symbol_refusals", "all", "weight from 3 drawings or more"),
    },
    "sheets": {"f": ("finding", "signsym", "F"), "ap": ("finding", "signsym", "AP")},
}
MEANINGS = {  # all in percent
    "chars": "Characters read in the test scenes",
    "precision": "The share of the characters read that are right",
    "words": "Word F of the test scenes",
    "removed": "Background pixels removed from held-out training scenes",
    "kept": "Their text pixels that are kept",
    "visual": "mAP by the look",
    "text": "mAP by the text",
    "fused": "mAP by both",
    "rate": "Symbols recognised, with an answer forced",
    "turned": "The same, turned and scaled",
    "transfer": "The same, from `symbols.test`",
    "answers_kept": "Right answers that are not refused",
    "strangers_refused": "Generated drawings of no class that are refused",
    "calibration_error": "The mean gap between a symbol's score and the rate",
    "shared_weight": "The deciding weight that comes from concepts of three drawings or more",
    "f": "F of the symbols found on whole sheets",
    "ap": "Their average precision, the mean over the classes",
}
# A file for each, with the rows of these tables of ours.
PAPER_TABLES: dict[str, dict[str, tuple[str, ...]]] = {
    "text": {"table_2": ("readers", "reading")},
    "photos": {"fig_5": ("photo_classes",)},
    "tables": {
        "table_II": ("discretisations",),
        "table_III": ("lattices",),
        "table_IV": ("signatures",),
        "table_V": ("dictionary_sizes",),
        "table_VI": ("detectors",),
        "timings": ("timing_lattices", "timing_detectors"),
    },
}
METRIC_TABLES = {
    table: file
    for files in PAPER_TABLES.values()
    for file, tables in files.items()
    for table in tables
}


def headline_of(group: str, tables: Tables) -> dict[str, Outcomes]:
    return {
        key: tables[table][row][column]
        for key, (table, row, column) in HEADLINES[group].items()
        if column in tables.get(table, {}).get(row, {})
    }


def write_metrics(folder: Path, group: str, tables: Tables) -> None:
    """A group's metric files, and their outcomes. What a data set cannot give is left out."""
    kept: Tables = {}
    if group in HEADLINES:
        headline = headline_of(group, tables)
        values = {key: rounded(cell.value) for key, cell in headline.items()}
        spread = {f"{key}_sd": rounded(c.sd) for key, c in headline.items() if c.sd is not None}
        write_json(folder / "metrics.json", values | spread)
        kept["metrics"] = {group: headline}
    for file, parts in PAPER_TABLES.get(group, {}).items():
        present = {name: tables[name] for name in parts if name in tables}
        rows = {row: v for table in present.values() for row, v in _values(table).items()}
        write_json(folder / f"{file}.json", {file: rows} if rows else {})
        kept |= {name: table for name, table in present.items() if not is_timing(name)}
    write_tables(folder / "outcomes.zip", kept)


def _values(table: Table) -> dict[str, dict[str, float]]:
    return {
        row: {column: rounded(cell.value) for column, cell in cells.items()}
        for row, cells in table.items()
    }
