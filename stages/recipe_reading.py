"""With PP-OCR chosen: from the paper's reader to that one, a step at a time."""

from functools import partial
from pathlib import Path

from signsym.config.text import (
    ReaderSettings,
    ReadSettings,
)
from signsym.experiments.context.scoring import character_rates, count_matches
from signsym.io.images import load_image
from signsym.runtime.parallel import in_batches
from signsym.text.reader import SeedModel, read_images
from signsym.text.words import Word, in_working_size
from stages.recipe import apart, timed, write_steps
from stages.scene_set import SceneSet


def main(
    out: Path,
    ingest_scenes: Path,
    train_forest: Path,
    reading: ReadSettings,
) -> None:
    reader = reading.reader
    if reader.engine == "tesseract":
        return
    scenes = SceneSet(ingest_scenes, reading.features.side)
    paper = reading.but(reader=ReaderSettings())
    steps = {
        "background removal and Tesseract": paper,
        "RapidOCR alone, at 640 px": paper.but(reader={"engine": "ppocr", "sides": (640,)}),
    }
    sides = [640]
    for side in (side for side in reader.sides if side != 640):
        sides.append(side)
        steps[f"+ a reading at {side} px"] = paper.but(
            reader=reader.but(sides=sorted(sides, reverse=True))
        )
    model, rows = SeedModel.load(train_forest / "default.model"), {}
    for name, settings in steps.items():
        files = (scenes.files[i] for i in scenes.test)
        read, ms = apart(
            in_batches(
                partial(timed, partial(read_files, model, settings)), files, name, len(scenes.test)
            )
        )
        rates = character_rates(
            [
                count_matches(words, scenes.words(i))
                for i, words in zip(scenes.test, read, strict=True)
            ]
        )
        rows[name] = (
            {"accuracy": rates["character rate"], "precision": rates["character precision"]},
            ms,
        )
    write_steps(out, "reading", rows)


def read_files(model: SeedModel, settings: ReadSettings, files: list[bytes]) -> list[list[Word]]:
    images = [load_image(file, settings.side) for file in files]
    readings = zip(images, read_images(images, model, settings), strict=True)
    return [in_working_size(words, image, settings.features.side) for image, words in readings]
