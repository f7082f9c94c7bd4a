"""The steps by which Con-Text's reader learns from scenes with annotated words."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import compress
from math import ceil
from typing import Any, NamedTuple

import numpy as np

from signsym.base import Array, InputError
from signsym.config.params import Params
from signsym.config.text import FeatureSettings, ForestSettings
from signsym.io.images import Source, at_working_size, longer_side
from signsym.learning.folds import assign_folds
from signsym.runtime.parallel import each
from signsym.text import groups, lines
from signsym.text.cues import extract_features
from signsym.text.forest import Forest, cell_labels, train_forest
from signsym.text.labels import Annotation
from signsym.text.objectness import cue_counts, fit_objectness
from signsym.text.pages import CUES, cut_out, page_cues, straighten
from signsym.text.views import View, find_views, load_photograph
from signsym.text.words import Word, box_mask

MOST_SCENES = 100, 200  # that the weights of groups, and of lines and pages, are fitted to
# Off each regression's log odds, so that one threshold suits them all, and bars most at the last.
HANDICAPS = 1.5, 1.7, 2.5
FOR_DIGITS = 1.5  # a lone digit is too rare to learn from, and quick to read
Job = tuple[Source, Sequence[Word], Array]  # a scene, its words, and its P(text)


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
    image = load_photograph(source, side)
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
    """Three logistic regressions that tell text from clutter: a row each of a bias and weights.

    They judge a group of letters, then the line through it, then its page. Each has the cues of the
    one before and some dearer ones, and learns from what the first lets through.
    """
    if not params.lines.group:
        return np.zeros((3, 1 + len(CUES)))
    jobs = list(zip(scenes.images, scenes.words, held_out, strict=True))
    few, many = (jobs[:: ceil(len(jobs) / most)] for most in MOST_SCENES)
    rows = np.concatenate(list(each(partial(_groups, params), few, "letters")))
    if len(set(rows[:, -1])) < 2:
        raise InputError("the training scenes need both lines of text and clutter to learn from")
    first = _regress(rows, 0)
    rows = np.concatenate(list(each(partial(_pages, params, first), many, "lines")))
    if min(rows[:, -1].sum(), (1 - rows[:, -1]).sum()) < len(CUES):  # too few to weigh more cues
        return np.array([first] * 3)
    return np.array([first, _regress(rows, 1), _regress(rows, 2)])


def _regress(rows: Array, stage: int) -> Array:
    """The last column on the cues that a stage has. The penalty keeps a small fit moderate."""
    from sklearn.linear_model import LogisticRegression  # reading needs none of it

    x = rows[:, : len((groups.CUES, groups.CUES + lines.CUES, CUES)[stage])]
    spread = x.std(axis=0) + 0.01
    fitted = LogisticRegression(solver="newton-cholesky").fit(x / spread, rows[:, -1])
    weights = np.pad(fitted.coef_[0] / spread, (0, len(CUES) - len(spread)))
    weights[CUES.index("clear and lone")] += FOR_DIGITS
    return np.round([fitted.intercept_[0] - HANDICAPS[stage], *weights], 2)


def _loaded(function: Callable[..., Any], side: int, job: tuple[Any, ...]) -> Any:
    return function(*working_scene(job[0], job[1], side), *job[2:])


def _count_cues(image: Array, words: list[Word]) -> Array:
    return cue_counts(image, np.array([word.box for word in words]))


def _cells(objectness: Array, settings: FeatureSettings, image: Array, words: list[Word]) -> Array:
    grid = extract_features(image, objectness, settings)
    return np.dstack([grid, cell_labels(box_mask(words, image.shape), grid)])


def _viewed(params: Params, job: Job) -> tuple[list[View], Annotation]:
    source, words, probability = job
    image = load_photograph(source, params.features.side, params.lines.largest)
    scale = max(image.shape[:2]) / longer_side(source)
    views = find_views(image, at_working_size(image, params.features.side), probability, params)
    return views, Annotation([word.scaled(scale) for word in words], image.shape)


def _groups(params: Params, job: Job) -> Array:
    """A row for each group of letters: its cues, then whether it is text."""
    views, truth = _viewed(params, job)
    rows = []
    for view in views:
        found = groups.find_groups(view, job[2], params.lines)
        rows.append(
            np.column_stack([found.cues, truth.is_text(found.letters, found.sizes, view.scale)])
        )
    return np.concatenate(rows)


def _pages(params: Params, weights: Array, job: Job) -> Array:
    """Such a row for the page of each line whose group passes these weights."""
    views, truth = _viewed(params, job)
    rows = [
        [
            *page_cues(line, straighten(line, cut_out(line))),
            *truth.is_text(line.letters, [len(line.letters)], line.view.scale),
        ]
        for line in lines.candidates(views, job[2], weights, params.lines)
    ]
    return np.reshape(rows, (-1, len(CUES) + 1))
