"""Section 4.2: each photograph's bag of bigrams; and in the best profile, what its text means."""

import numpy as np
from scipy import sparse

from signsym.experiments.pipeline.stage import Stage
from signsym.io.packs import read_json
from signsym.photos.classifier import PhotoClassifier


def main(stage: Stage) -> None:
    texts = read_json(stage.inputs["read_photos"] / "texts.json")
    model = PhotoClassifier(settings=stage.params)
    sparse.save_npz(stage.out / "bags.npz", model.count_bigrams(texts))
    if (meanings := model.understand(texts)) is not None:
        np.save(stage.out / "meanings.npy", meanings)
