"""Section 4: OCR of what the background's removal left. It leaves the study's reader."""

import pickle

from signsym.experiments.context.scenes import SceneSet
from signsym.experiments.pipeline.stage import Stage
from signsym.io.packs import Pack, write_json
from signsym.runtime.parallel import in_batches
from signsym.text.reader import TextReader
from signsym.text.seeds import SeedModel


def main(stage: Stage) -> None:
    scenes = SceneSet(stage.inputs["ingest_scenes"])
    seeds = SeedModel.load(stage.inputs["fit_lines"] / "seeds.model")
    reader = TextReader(settings=stage.params).with_seeds(seeds)
    prepared = Pack(stage.inputs["reconstruct_background"] / "prepared.zip").take(scenes.test)
    words = in_batches(reader.recognise, map(pickle.loads, prepared), "OCR", len(prepared))
    write_json(stage.out / "words.json", list(words))
    reader.save(stage.out / "reader.model")
