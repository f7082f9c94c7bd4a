"""Section 4.2: each photograph's look, by default its pyramid, under each fold's vocabulary."""

import numpy as np

from signsym.experiments.context.photos import PhotoSet, write_looks
from signsym.experiments.pipeline.stage import Stage
from signsym.photos.classifier import PhotoClassifier


def main(stage: Stage) -> None:
    photos = PhotoSet(stage.inputs["ingest_photos"])
    if photos.has_images:
        vocabularies = np.load(stage.inputs["learn_vocabulary"] / "vocabularies.zip").values()
        model = PhotoClassifier(settings=stage.params)
        write_looks(stage.out, model.describe(photos.files(), *vocabularies))
