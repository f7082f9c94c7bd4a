"""Table 2's proposed row: the characters and words read in the test scenes."""

from signsym.experiments.context.scenes import SceneSet
from signsym.experiments.pipeline.stage import Stage
from signsym.experiments.tables import write_results
from signsym.io.packs import read_json
from signsym.text.words import Word


def main(stage: Stage) -> None:
    scenes = SceneSet(stage.inputs["ingest_scenes"])
    read = read_json(stage.inputs["recognise_text"] / "words.json")
    counts = scenes.count([Word(*word) for word in words] for words in read)
    write_results(stage.out, scenes.row("reading", "proposed", scenes.test, counts))
