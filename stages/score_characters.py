"""Table 2's proposed row: the characters and words read in the test scenes."""

from pathlib import Path

from signsym.config.text import FeatureSettings
from signsym.experiments.context.scoring import count_matches, rates_with_intervals
from signsym.experiments.tables import write_table
from signsym.io.packs import read_json
from signsym.text.words import Word
from stages.scene_set import SceneSet


def main(out: Path, ingest_scenes: Path, recognise_text: Path, features: FeatureSettings) -> None:
    scenes = SceneSet(ingest_scenes, features.side)
    read = read_json(recognise_text / "words.json")
    counts = [
        count_matches([Word(*word) for word in words], scenes.words(i))
        for i, words in zip(scenes.test, read, strict=True)
    ]
    write_table(
        out,
        "reading",
        {"proposed": rates_with_intervals(counts, scenes.digests(scenes.test))},
        "method",
    )
