"""What a run has produced, gathered from its stages' folders."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from signsym.config.data import DEMO
from signsym.config.params import Params
from signsym.experiments.report.papers import ORIGINAL, PAPER
from signsym.experiments.tables import Table, Tables, read_results
from signsym.io.packs import read_json


@dataclass
class Results:
    tables: Tables
    datasets: dict[str, dict[str, str]]  # slot: its name and size
    params: Params = field(default_factory=Params)
    images: dict[str, Path] = field(default_factory=dict)
    versions: dict[str, str] = field(default_factory=dict)

    @classmethod
    def gather(cls, folders: Mapping[str, Path], params: Params) -> "Results":
        """From each stage's folder in work/."""
        results = cls(read_results(*folders.values()), {}, params)
        for stage, folder in folders.items():
            state = read_json(folder.parent / "take_fingerprints" / f"{stage}.json")
            results.versions |= state["versions"]
            for path in sorted(folder.iterdir()):
                if path.stem.startswith(("gallery_", "figure_")):
                    results.images[path.stem] = path
                elif path.name == "dataset.json":
                    results.datasets |= read_json(path)
        return results

    def is_demo(self, slot: str) -> bool:
        return self.dataset(slot).startswith(DEMO)

    def dataset(self, slot: str) -> str:
        return self.datasets.get(slot, {}).get("name", "")

    def stands_in(self, slot: str) -> bool:
        """Whether a slot holds real data that is not, or not only, its paper's."""
        own = ("", ORIGINAL.get(slot), DEMO)
        return slot in ORIGINAL and self.dataset(slot) not in own

    def label(self, slot: str) -> str:
        name = self.dataset(slot)
        if slot == "symbols" and "test source" in self.datasets:
            name += f" (test source: {self.dataset('test source')})"
        other = self.stands_in(slot) and not name.startswith(ORIGINAL[slot])
        return f"{name}, standing in for {ORIGINAL[slot]}" if other else name

    def table(self, name: str) -> Table:
        """Empty if this run does not have it. Table 2 has its last row from another stage."""
        rows = self.tables.get(name, {})
        return rows | self.tables.get("reading", {}) if name == "readers" else rows

    def paper(self, name: str) -> dict[str, dict[str, float]]:
        """The paper's values, by the rows and columns of one of our tables."""
        other_classes = name == "photo_classes" and not self.dataset("photos").startswith(
            "Con-Text"
        )
        return {} if other_classes else PAPER.get(name, {})
