"""Section 4.2: the text of every photograph, read with the scenes' seeds, or as it was given."""

from signsym.experiments.context.photos import PhotoSet
from signsym.experiments.pipeline.stage import Stage
from signsym.io.packs import read_json, write_json
from signsym.photos.classifier import PhotoClassifier
from signsym.text.seeds import SeedModel


def main(stage: Stage) -> None:
    photos = PhotoSet(stage.inputs["ingest_photos"])
    model = PhotoClassifier(settings=stage.params)
    model.seeds = SeedModel.load(stage.inputs["fit_lines"] / "seeds.model")
    given = photos.folder / "transcripts.json"
    texts = model.read(photos.files()) if photos.has_images else read_json(given)
    write_json(stage.out / "texts.json", texts)
