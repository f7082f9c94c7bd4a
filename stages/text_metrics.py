"""The headline numbers of reading."""

from pathlib import Path

from stages.headline import write_metrics

OUT = "metrics/text"


def main(out: Path, score_characters: Path, measure_background: Path) -> None:
    reading = score_characters / "reading.csv"
    background = measure_background / "background.csv"
    cells = {
        "chars": (reading, "proposed", "character rate"),
        "precision": (reading, "proposed", "character precision"),
        "removed": (background, "held-out training images", "background removed"),
        "kept": (background, "held-out training images", "text kept"),
    }
    write_metrics(out, cells)
