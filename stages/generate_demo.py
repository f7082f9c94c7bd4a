"""Generate the demo data, in the real sets' own layouts."""

from signsym.datasets.demo_photos import write_scenes, write_shops
from signsym.datasets.demo_symbols import write_sheets, write_symbols
from signsym.experiments.pipeline.stage import Stage


def main(stage: Stage) -> None:
    demo = stage.params.demo
    write_scenes(stage.out / "scenes", demo.scenes, demo.seed)
    write_shops(stage.out / "photos", demo.shop_classes, demo.shops, demo.seed)
    write_symbols(stage.out / "symbols", demo.symbols)
    write_sheets(stage.out / "sheets", demo.symbols, demo.sheets, demo.seed)
