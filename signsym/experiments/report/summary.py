"""The report's first screen: the papers' numbers beside ours."""

from collections.abc import Iterator
from typing import NamedTuple

from signsym.experiments.intervals import Interval, interval
from signsym.experiments.report.results import Results

SHOWN = {  # each one's slot, table, row and column
    "Characters read": ("scenes", "readers", "proposed", "character rate"),
    "Their precision": ("scenes", "readers", "proposed", "character precision"),
    "Word F": ("scenes", "readers", "proposed", "word F"),
    "Background removed": ("scenes", "background", "test images", "background removed"),
    "Text pixels kept": ("scenes", "background", "held-out training images", "text kept"),
    "mAP, visual": ("photos", "photo_map", "mAP", "visual"),
    "mAP, text": ("photos", "photo_map", "mAP", "text"),
    "mAP, fused": ("photos", "photo_map", "mAP", "fused"),
    "Symbols recognised": ("symbols", "symbol_rates", "lattice", "plain"),
    "Symbols, test source": ("test source", "symbol_rates", "lattice", "test source"),
    "Symbols found on sheets, F": ("sheets", "finding", "signsym", "F"),
}


class Headline(NamedTuple):
    name: str
    data: str
    ours: Interval
    paper: float | None


def headlines(results: Results) -> Iterator[Headline]:
    for name, (slot, table, row, column) in SHOWN.items():
        if outcomes := results.table(table).get(row, {}).get(column):
            data = results.dataset(slot) + (" (stand-in)" if results.stands_in(slot) else "")
            paper = results.paper(table).get(row, {}).get(column)
            yield Headline(name, data, interval(outcomes), paper)


def forest_worth(results: Results) -> str:
    """What the forest's seeds add to reading, if the run has measured that."""
    if not (table := results.table("text_choices")):
        return ""
    rows = ("default", "border as the only seeds")
    forest, border = (table[row]["character rate"] for row in rows)
    gain = interval(forest, border)
    verdict = (
        "The forest's seeds read more than the image's border alone"
        if gain.low > 0
        else "The image's border alone, without the forest's seeds, reads about as much or more"
    )
    return f"{verdict}: they add {gain} points of characters on {results.dataset('scenes')}."


def text_worth(results: Results) -> str:
    """The paper's question: what text adds to the look, on the same photographs."""
    table = results.table("photo_peers") or {
        "all photographs": results.table("photo_map").get("mAP", {})
    }
    gains = [
        f"{interval(row['fused'], row['visual'])} with {given}"
        for given, row in table.items()
        if "fused" in row
    ]
    look = results.params.embedding.model or results.params.feature
    return (
        f"Text adds mAP to {look} on {results.dataset('photos')}: {'; '.join(gains)}."
        if gains
        else ""
    )
