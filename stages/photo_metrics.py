"""The headline numbers of classifying photographs: mean average precision."""

from pathlib import Path

from stages.headline import write_metrics

OUT = "metrics/photos"


def main(out: Path, score_photos: Path) -> None:
    write_metrics(
        out,
        {
            name: (score_photos / "photo_map.csv", "default", name)
            for name in ("visual", "text", "fused")
        },
    )
