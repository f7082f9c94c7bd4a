"""Section 4.2: the vocabulary of each fold, from its training photographs alone."""

from signsym.experiments.context.photos import PhotoSet
from signsym.experiments.pipeline.stage import Stage
from signsym.io.packs import write_pack
from signsym.photos.classifier import PhotoClassifier
from signsym.runtime.parallel import each


def main(stage: Stage) -> None:
    photos = PhotoSet(stage.inputs["ingest_photos"])
    model = PhotoClassifier(settings=stage.params)
    folds = photos.folds if photos.has_images else []
    files = (list(photos.files(model.vocabulary_sample(fold.train))) for fold in folds)
    learnt = each(model.learn_vocabulary, files, "vocabularies", len(folds), size=1)
    write_pack(stage.out / "vocabularies.zip", enumerate(learnt))
