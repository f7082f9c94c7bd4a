"""Equations 1 to 3: remove each test scene's background, and keep what is left for OCR."""

import pickle
from functools import partial

from signsym.experiments.context.scenes import SceneSet
from signsym.experiments.pipeline.stage import Stage
from signsym.io.packs import write_pack
from signsym.runtime.parallel import each
from signsym.text.reader import TextReader
from signsym.text.seeds import SeedModel


def main(stage: Stage) -> None:
    scenes = SceneSet(stage.inputs["ingest_scenes"])
    seeds = SeedModel.load(stage.inputs["fit_lines"] / "seeds.model")
    reader = TextReader(settings=stage.params).with_seeds(seeds)
    found = each(partial(prepared, reader), scenes.files.take(scenes.test), "reconstructing")
    write_pack(stage.out / "prepared.zip", zip(scenes.test, found, strict=True), compress=True)


def prepared(reader: TextReader, file: bytes) -> bytes:
    """Pickled, since each reader prepares something of its own."""
    return pickle.dumps(reader.prepare(file))
