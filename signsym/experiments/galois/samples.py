"""The symbol samples and their trials, as the stages that recognise them take them."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from signsym.base import Array
from signsym.config.params import Params
from signsym.experiments.galois.protocol import Trial
from signsym.experiments.outcomes import Outcomes
from signsym.io.packs import read_json
from signsym.symbols.recogniser import SymbolClassifier


class Samples:
    """Columns: name, label, set, level, group (the drawing shown) and digest (for `fit`)."""

    def __init__(self, folder: Path) -> None:
        self.table = pd.DataFrame(read_json(folder / "samples.json"))
        self.names, self.labels, self.groups, self.digests = (
            self.table[column].to_numpy(str) for column in ("name", "label", "group", "digest")
        )
        self.real = (self.table["set"] != "copy").to_numpy()
        self.trials = [
            Trial(repeat, np.array(train), {name: np.array(rows) for name, rows in tests.items()})
            for repeat, train, tests in read_json(folder / "trials.json")
        ]

    def outcomes(self, rows: Array, repeat: int, found: Any, wanted: Any = 1) -> Outcomes:
        return Outcomes.of(self.names[rows], self.groups[rows], found, wanted, repeat)

    def fit(
        self, model: SymbolClassifier, dictionary: Array, counts: Array, train: Array
    ) -> SymbolClassifier:
        """`counts` has a row for every sample."""
        return model.fit_words(dictionary, counts[train], self.labels[train], self.digests[train])

    def right(self, model: SymbolClassifier, counts: Array, rows: Array) -> Array:
        """Whether each of some samples is given its class, when an answer is forced."""
        return model.classes_[model.word_scores(counts[rows]).argmax(axis=1)] == self.labels[rows]


def model_for(params: Params, repeat: int) -> SymbolClassifier:
    """Each repeat has its own dictionary seed, so that the repeats' spread holds k-means's too."""
    seed = (params.dictionary.seed + 100_000 * repeat) % 2**31
    return SymbolClassifier(settings=params).variant(dictionary={"seed": seed})


def bags(
    model: SymbolClassifier, descriptors: dict[int, Array], train: Array
) -> tuple[Array, Array]:
    """The training samples' dictionary, and counts at the position of each sample given."""
    dictionary = model.learn_dictionary([descriptors[i] for i in train])
    found = model.count_words(list(descriptors.values()), dictionary)
    counts = np.zeros((max(descriptors) + 1, found.shape[1]), found.dtype)
    counts[list(descriptors)] = found
    return dictionary, counts


def save_descriptors(folder: Path, descriptors: Iterable[Array]) -> None:
    found = list(descriptors)
    ends = np.cumsum([len(rows) for rows in found])
    np.savez(folder / "descriptors.npz", descriptors=np.concatenate(found), ends=ends)


def load_descriptors(folder: Path) -> list[Array]:
    with np.load(folder / "descriptors.npz") as saved:
        return np.split(saved["descriptors"], saved["ends"][:-1])
