"""The few numbers that DVC shows as metrics. Their stages are cheap, as DVC never caches them."""

from pathlib import Path

import pandas as pd

from signsym.experiments.tables import read_table
from signsym.io.packs import write_json


def write_metrics(out: Path, cells: dict[str, tuple[Path, str, str]]) -> None:
    """Each metric from its table, row and column. What a data set cannot give is left out."""
    values = {
        name: read_table(table).loc[row].get(column) for name, (table, row, column) in cells.items()
    }
    write_json(
        out / "metrics.json",
        {name: float(value) for name, value in values.items() if not pd.isna(value)},
    )
