"""The random forest that picks background seeds (Con-Text, section 3.1.3).

scikit-learn grows the trees. They are kept as plain arrays, which load without running code.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import cv2
import numpy as np
from numba import njit

from signsym.base import Array, InputError
from signsym.config.text import ForestSettings

if TYPE_CHECKING:
    from sklearn.ensemble import RandomForestClassifier

NODE = np.dtype(
    [("left", "<u4"), ("feature", "u1"), ("threshold", "u1"), ("text", "u1"), ("split", "u1")]
)
LANES = 16  # samples that descend together, so that the processor overlaps their memory reads


@dataclass(frozen=True)
class Forest:
    """Trees over uint8 features. A right child follows its sibling; a leaf points to itself."""

    nodes: Array
    roots: Array

    def __post_init__(self) -> None:
        # Compiled code follows these indices unchecked, and they may come from a file.
        if (
            self.nodes.dtype != NODE
            or self.nodes.ndim != 1
            or self.roots.dtype != np.int64
            or not self.roots.size
        ):
            raise InputError("the seed forest is damaged")
        left, own = self.nodes["left"], np.arange(len(self.nodes))
        inner = (left > own) & (left < len(own) - 1)
        leaf = (left == own) & (self.nodes["threshold"] == 255)
        if not (
            np.where(self.nodes["split"], inner, leaf).all()
            and self.nodes["feature"].max() < 8
            and 0 <= self.roots.min() <= self.roots.max() < len(own)
        ):
            raise InputError("the seed forest is damaged")

    @classmethod
    def from_sklearn(cls, fitted: "RandomForestClassifier") -> "Forest":
        trees, roots, offset = [], [], 0
        for tree in (estimator.tree_ for estimator in fitted.estimators_):
            split = tree.children_left >= 0
            children = np.column_stack([tree.children_left, tree.children_right])[split]
            order = np.concatenate([[0], children.ravel()])
            place = np.argsort(order)
            nodes = np.zeros(len(order), NODE)
            nodes["left"] = offset + np.where(split, place[tree.children_left], place)
            nodes["feature"] = np.where(split, tree.feature, 0)
            nodes["threshold"] = np.where(split, np.floor(tree.threshold), 255)
            nodes["text"] = np.where(split, 0, np.rint(tree.value[:, 0, 1] * 255))
            nodes["split"] = split
            trees.append(nodes[order])
            roots.append(offset)
            offset += len(order)
        return cls(np.concatenate(trees), np.array(roots, np.int64))

    def text_probability(self, features: Array) -> Array:
        """The share of trees that vote "text", for uint8 features of shape (..., 8)."""
        samples = np.ascontiguousarray(features, np.uint8).reshape(-1, features.shape[-1])
        padded = np.pad(samples, ((0, -len(samples) % LANES), (0, 0)))
        votes = _votes(self.nodes, self.roots, padded)[: len(samples)]
        return (votes / (255 * len(self.roots))).astype(np.float32).reshape(features.shape[:-1])


def cell_labels(in_boxes: Array, features: Array) -> Array:
    """True for the grid cells that lie mostly within word boxes."""
    return (
        cv2.resize(in_boxes.astype(np.float32), features.shape[1::-1], interpolation=cv2.INTER_AREA)
        > 0.5
    )


def sample_pixels(cells: Sequence[Array], settings: ForestSettings) -> tuple[Array, Array]:
    """Draw the forest's training pixels from grids whose last column is the label."""
    pooled = np.concatenate([grid.reshape(-1, grid.shape[-1]) for grid in cells])
    x, y = pooled[:, :-1], pooled[:, -1].astype(bool)
    if y.all() or not y.any():
        raise InputError("the training scenes need pixels both inside and outside word boxes")
    rng = np.random.default_rng(settings.seed)
    pools = [np.flatnonzero(y), np.flatnonzero(~y)] if settings.balance else [np.arange(len(y))]
    size = min(settings.pixels // len(pools), *map(len, pools))
    chosen = np.concatenate([rng.choice(pool, size, replace=False) for pool in pools])
    return x[chosen], y[chosen]


def grow_trees(x: Array, y: Array, settings: ForestSettings) -> "RandomForestClassifier":
    from sklearn.ensemble import RandomForestClassifier  # reading needs none of it

    return RandomForestClassifier(
        settings.trees,
        criterion="gini",
        max_features=min(settings.split_features, x.shape[1]),
        min_samples_leaf=settings.min_leaf,
        random_state=settings.seed,
    ).fit(x, y)


def out_of_bag_errors(fitted: "RandomForestClassifier", x: Array, y: Array) -> Array:
    """The error in percent after each tree, over the pixels that some tree has left out."""
    lead, seen, errors = np.zeros(len(y)), np.zeros(len(y), bool), []
    for tree, drawn in zip(fitted.estimators_, fitted.estimators_samples_, strict=True):
        unseen = np.bincount(drawn, minlength=len(y)) == 0
        lead[unseen] += tree.predict_proba(x[unseen])[:, 1] - 0.5
        seen |= unseen
        errors.append(100 * np.mean((lead > 0)[seen] != y[seen]))
    return np.array(errors)


def train_forest(cells: Sequence[Array], settings: ForestSettings) -> Forest:
    return Forest.from_sklearn(grow_trees(*sample_pixels(cells, settings), settings))


@njit(cache=True, nogil=True)
def _votes(nodes: Array, roots: Array, samples: Array) -> Array:
    votes = np.zeros(len(samples), np.int64)
    at = np.empty(LANES, np.uint32)
    for root in roots:
        for first in range(0, len(samples), LANES):
            batch = samples[first : first + LANES]
            at[:] = root
            moving = 1
            while moving:
                moving = 0
                for lane in range(LANES):
                    node = nodes[at[lane]]
                    at[lane] = node.left + (batch[lane, node.feature] > node.threshold)
                    moving |= node.split
            for lane in range(LANES):
                votes[first + lane] += nodes[at[lane]].text
    return votes
