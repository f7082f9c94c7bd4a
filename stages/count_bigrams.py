"""Section 4.2: each photograph's bag of bigrams."""

from scipy import sparse

from signsym.experiments.pipeline.stage import Stage
from signsym.io.packs import read_json
from signsym.photos.classifier import PhotoClassifier


def main(stage: Stage) -> None:
    texts = read_json(stage.inputs["read_photos"] / "texts.json")
    counts = PhotoClassifier(settings=stage.params).count_bigrams(texts)
    sparse.save_npz(stage.out / "bags.npz", counts)
