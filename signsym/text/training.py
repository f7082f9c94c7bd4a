"""The steps by which Con-Text's reader learns from scenes with annotated words."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import compress
from typing import Any, NamedTuple

import numpy as np

from signsym.base import Array, InputError
from signsym.config.params import Params
from signsym.config.text import FeatureSettings, ForestSettings
from signsym.io.images import Source, at_working_size, load_image, longer_side
from signsym.learning.folds import assign_folds
from signsym.runtime.parallel import each
from signsym.text.background import remove_background
from signsym.text.cues import extract_features
from signsym.text.forest import Forest, cell_labels, train_forest
from signsym.text.lines import candidates
from signsym.text.objectness import cue_counts, fit_objectness
from signsym.text.words import Word, area, box_mask, shared_area


class Scenes(NamedTuple):
    images: Sequence[Source]
    words: Sequence[Sequence[Word]]

    def each(
        self, function: Callable[..., Any], side: int, label: str, *more: Any
    ) -> Iterator[Any]:
        """`function` of each image and its words at working size, and of its item in `more`."""
        jobs = zip(self.images, self.words, *more, strict=True)
        return each(partial(_loaded, function, side), jobs, label, len(self.images))


def working_scene(source: Source, words: Sequence[Word], side: int) -> tuple[Array, list[Word]]:
    image = at_working_size(load_image(source, side), side)
    scale = max(image.shape[:2]) / longer_side(source)
    return image, [word.scaled(scale) for word in words]


def learn_objectness(scenes: Scenes, settings: FeatureSettings) -> Array:
    """Section 3.1.2: the log odds that a window holds a word, by cue and bin."""
    return fit_objectness(scenes.each(_count_cues, settings.side, "objectness"))


def label_cells(scenes: Scenes, objectness: Array, settings: FeatureSettings) -> Iterator[Array]:
    """Section 3.1: each scene's grid of eight features and a label: uint8 (rows, columns, 9)."""
    return scenes.each(partial(_cells, objectness, settings), settings.side, "features")


def train_forests(cells: Sequence[Array], settings: ForestSettings) -> tuple[Forest, list[Array]]:
    """Section 3.1.3: the forest; and each scene's P(text), from one that did not train on it."""
    copies = np.unique([grid.tobytes() for grid in cells], return_inverse=True)[1]
    folds = assign_folds(np.zeros(len(cells)), copies, settings.folds)
    if len(set(folds)) < 2:
        raise InputError("the reader needs two different training scenes or more")
    parts = [cells] + [list(compress(cells, folds != f)) for f in np.unique(folds)]
    forest, *others = each(partial(train_forest, settings=settings), parts, "forests", size=1)
    return forest, [
        others[fold].text_probability(grid[..., :-1])
        for fold, grid in zip(folds, cells, strict=True)
    ]


def fit_line_weights(scenes: Scenes, held_out: Sequence[Array], params: Params) -> Array:
    """A logistic regression that tells lines of text from clutter: its bias, then its weights."""
    from sklearn.linear_model import LogisticRegression  # reading needs none of it

    found = scenes.each(partial(_lines, params), params.features.side, "lines", held_out)
    rows = np.concatenate(list(found))
    cues, is_text = rows[:, :-1], rows[:, -1]
    if len(set(is_text)) < 2:
        raise InputError("the training scenes need both lines of text and clutter to learn from")
    fitted = LogisticRegression(C=100, solver="newton-cholesky").fit(cues, is_text)
    return np.round([*fitted.intercept_, *fitted.coef_[0]], 2)


def _loaded(function: Callable[..., Any], side: int, job: tuple[Any, ...]) -> Any:
    return function(*working_scene(job[0], job[1], side), *job[2:])


def _count_cues(image: Array, words: list[Word]) -> Array:
    return cue_counts(image, np.array([word.box for word in words]))


def _cells(objectness: Array, settings: FeatureSettings, image: Array, words: list[Word]) -> Array:
    grid = extract_features(image, objectness, settings)
    return np.dstack([grid, cell_labels(box_mask(words, image.shape), grid)])


def _lines(params: Params, image: Array, words: list[Word], probability: Array) -> Array:
    """A row for each candidate line: its cues, then whether it is text."""
    residuals = remove_background(image, probability, params.background)
    rows = []
    for line in candidates(residuals, probability, params.lines.contrast):
        height = line.box[3] - line.box[1]
        alike = [word for word in words if height > 0.5 * (word.box[3] - word.box[1])]
        covered = sum(shared_area(line.box, word.box) for word in alike)
        rows.append([*line.cues, covered > 0.5 * area(line.box)])
    return np.reshape(rows, (-1, 8))
