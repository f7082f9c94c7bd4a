"""Section 4: OCR of what the background's removal left; or, for PP-OCR, of the scene itself."""

from functools import partial
from pathlib import Path

from signsym.config.text import FeatureSettings, LineSettings, OcrSettings, ReaderSettings
from signsym.io.packs import Pack, write_json
from signsym.runtime.parallel import each, in_batches
from signsym.text.ocr import read_pages
from signsym.text.pages import Page
from signsym.text.ppocr import read_file
from stages.scene_set import SceneSet


def main(
    out: Path,
    ingest_scenes: Path,
    reconstruct_background: Path,
    features: FeatureSettings,
    lines: LineSettings,
    ocr: OcrSettings,
    reader: ReaderSettings,
) -> None:
    scenes = SceneSet(ingest_scenes, features.side)
    pack = Pack(reconstruct_background / "pages.zip")
    if reader.engine == "ppocr":
        words = each(
            partial(read_file, sides=reader.sides, scale_to=features.side),
            (scenes.files[i] for i in scenes.test),
            "PP-OCR",
            len(scenes.test),
        )
    else:
        pages = (
            [Page(pack[f"{i}/{n}"], row[:6].reshape(2, 3), row[6]) for n, row in enumerate(pack[i])]
            for i in scenes.test
        )
        words = in_batches(
            partial(read_pages, lines=lines.group, settings=ocr), pages, "OCR", len(scenes.test)
        )
    write_json(out / "words.json", list(words))
