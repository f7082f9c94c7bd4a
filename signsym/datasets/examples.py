"""Generated files to try the commands on, laid out as a user's own would be."""

from pathlib import Path

from signsym.base import InputError
from signsym.datasets.demo_photos import paint_scene, paint_shop
from signsym.datasets.demo_symbols import write_sheets, write_symbols
from signsym.datasets.photos import CONTEXT_CLASSES
from signsym.io.files import write_whole

SHOPS, PHOTOS, SYMBOLS = (0, 1, 17), 6, 6


def write_examples(folder: Path) -> None:
    """sign.jpg; shops/ by class, and new/; legend/; and plans/, with their true boxes."""
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise InputError(f"{folder} is not empty: choose a new folder")
    write_whole(folder / "sign.jpg", paint_scene((0, 1, 2))[0])
    for kind in SHOPS:
        name = CONTEXT_CLASSES[kind].lower()
        for number in range(PHOTOS):
            write_whole(folder / "shops" / name / f"{number}.jpg", paint_shop((kind, number), 0))
        write_whole(folder / "new" / f"{name}.jpg", paint_shop((kind, PHOTOS), 0))
    write_symbols(folder / "legend", SYMBOLS)
    write_sheets(folder / "plans", SYMBOLS, 2, 0)
