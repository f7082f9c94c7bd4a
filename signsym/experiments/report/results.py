"""What a run has produced, gathered from its stages' folders."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from signsym.config.data import DEMO
from signsym.experiments.report.papers import ORIGINAL, PAPER
from signsym.experiments.tables import read_table
from signsym.io.packs import read_json

# Tables whose rows come from several stages.
PARTS = {
    "readers": ("readers", "reading"),
    "recipe": ("recipe_reading", "recipe_photos", "recipe_symbols"),
}


@dataclass
class Results:
    tables: dict[str, pd.DataFrame] = field(default_factory=dict)
    images: dict[str, Path] = field(default_factory=dict)
    datasets: dict[str, dict[str, str]] = field(default_factory=dict)  # slot: its name and size
    versions: dict[str, str] = field(default_factory=dict)

    @classmethod
    def gather(cls, folders: Iterable[Path]) -> "Results":
        results = cls()
        for path in (path for folder in folders for path in sorted(folder.iterdir())):
            if path.suffix == ".csv":
                results.tables[path.stem] = read_table(path)
            elif path.stem.startswith(("gallery_", "figure_")):
                results.images[path.stem] = path
            elif path.name == "dataset.json":
                results.datasets |= read_json(path)
            elif path.name in ("libraries.json", "ocr.json", "reader.json", "embedding.json"):
                results.versions |= read_json(path)
        return results

    def has(self, name: str) -> bool:
        return any(part in self.tables for part in PARTS.get(name, (name,)))

    def is_demo(self, slot: str) -> bool:
        return self.dataset(slot).startswith(DEMO)

    def dataset(self, slot: str) -> str:
        return self.datasets.get(slot, {}).get("name", "")

    def label(self, slot: str) -> str:
        """A slot's data set, with a word if it is not the paper's own."""
        name = self.dataset(slot)
        stands_in = name and slot in ORIGINAL and not name.startswith((ORIGINAL[slot], DEMO))
        return f"{name}, standing in for {ORIGINAL[slot]}" if stands_in else name

    def table(self, name: str) -> pd.DataFrame:
        """A table with a column "x paper" wherever the paper has an x."""
        if not self.has(name):
            raise KeyError(name)
        table = pd.concat(
            [self._part(part) for part in PARTS.get(name, (name,)) if part in self.tables]
        )
        paper = PAPER.get(name, {})
        if name.startswith("photo_classes") and not self.dataset("photos").startswith("Con-Text"):
            paper = {}
        columns: dict[str, Any] = {}
        for column in table:
            columns[column] = table[column]
            columns[f"{column} paper"] = [
                paper.get(row.removesuffix(" (literal)"), {}).get(column) for row in table.index
            ]
        return pd.DataFrame(columns, table.index, dtype=float).dropna(axis=1, how="all")

    def _part(self, name: str) -> pd.DataFrame:
        """A table as stored; or a recipe's steps with their times, each labelled with its data."""
        if not name.startswith("recipe_"):
            return self.tables[name]
        measure = {
            "recipe_reading": f"{self.dataset('scenes')}, test characters",
            "recipe_photos": f"{self.dataset('photos')}, mAP",
            "recipe_symbols": f"{self.dataset('test source') or self.dataset('symbols')}, rate",
        }[name]
        return (
            self.tables[name]
            .join(self.tables[f"timing_{name}"])
            .rename(lambda step: f"{measure}: {step}")
        )
