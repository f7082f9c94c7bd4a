"""Generate the demo data, in the real sets' own layouts."""

from pathlib import Path

from signsym.config.data import DemoSettings
from signsym.datasets.demo_photos import write_scenes, write_shops
from signsym.datasets.demo_symbols import write_symbols

OUT = "data/demo"


def main(out: Path, demo: DemoSettings) -> None:
    write_scenes(out / "scenes", demo.scenes, demo.seed)
    write_shops(out / "photos", demo.shop_classes, demo.shops, demo.seed)
    write_symbols(out / "symbols", demo.symbols)
