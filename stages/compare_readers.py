"""Table 2's other rows: each of `text_study.readers`, and the predictions from outside."""

from signsym.experiments.context.scenes import SceneSet
from signsym.experiments.pipeline.stage import Stage
from signsym.experiments.tables import write_results
from signsym.io.packs import read_json
from signsym.text.reader import TextReader
from signsym.text.seeds import SeedModel
from signsym.text.words import Word


def main(stage: Stage) -> None:
    scenes = SceneSet(stage.inputs["ingest_scenes"])
    seeds = SeedModel.load(stage.inputs["fit_lines"] / "seeds.model")
    cells = []
    for name in stage.params.text_study.readers:
        reader = TextReader(settings=stage.params).variant(reader={"engine": name})
        words = reader.with_seeds(seeds).read(scenes.files.take(scenes.test))
        cells += scenes.row("readers", name, scenes.test, scenes.count(words))
    for name, read in read_json(stage.inputs["ingest_scenes"] / "predictions.json").items():
        counts = scenes.count([Word(*word) for word in words] for words in read)
        cells += scenes.row("readers", name, scenes.test, counts)
    write_results(stage.out, cells)
