"""The report's tables and figures. contents.yaml lists them."""

from pathlib import Path
from typing import Literal, NamedTuple

from signsym.config.params import read_yaml


class Item(NamedTuple):
    name: str  # of a table, or of an image
    title: str
    slot: str = ""  # the data it is measured on
    rows: str = ""  # what its rows are
    note: str = ""
    chart: Literal["", "lines", "log lines", "bars", "trade-off", "matrix"] = ""
    axis: str = "recognition rate (%)"  # what the chart measures


PAPERS = {
    paper: [Item(**item) for item in items]
    for paper, items in read_yaml(Path(__file__).with_name("templates") / "contents.yaml").items()
}
