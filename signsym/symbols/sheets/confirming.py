"""From a finder's hits to symbols: the lattice and the rest of the sheet have their say."""

import cv2
import numpy as np
from scipy.special import expit

from signsym.base import Array
from signsym.symbols.sheets.hits import Hits

SAY = 1.0  # of the lattice, beside the finder's, on which class a hit is
DOUBT = 0.01  # it is wrong at least so often
MOST_PEERS = 400


def cut_out(ink: Array, outline: Array) -> Array:
    """What lies within an outline, black on white, without the walls and words around it."""
    low = (outline.min(axis=0) - 4).astype(int)
    size = (outline.max(axis=0) + 4 - low).astype(int)
    crop = cv2.warpAffine(ink, np.array([[1.0, 0, -low[0]], [0, 1, -low[1]]]), size.tolist())
    mask = np.zeros_like(crop)
    cv2.fillConvexPoly(mask, cv2.convexHull((outline - low - 0.5).round().astype(np.int32)), 255)
    return ~(crop & cv2.dilate(mask, np.ones((5, 5), np.uint8)))


def place_cues(hits: Hits, chances: Array, sizes: Array) -> tuple[Array, Array]:
    """Each hit's label, and what speaks for it.

    `chances` are the lattice's for each class, and `sizes` the classes' own in the legend.
    """
    rows, both = np.arange(len(chances)), hits.odds + SAY * np.log(chances + DOUBT)
    labels = both.argmax(axis=1)
    odds, runner_up = hits.odds[rows, labels], np.sort(both, axis=1)[:, -2]
    corners = hits.outlines
    size = np.log(np.linalg.norm(corners[:, :, None] - corners[:, None], axis=3).max(axis=(1, 2)))
    sure = expit(both[rows, labels]) ** 2
    peers = np.argsort(-sure, kind="stable")[:MOST_PEERS]
    weights = sure[peers] * (rows[:, None] != peers)

    def usual(values: Array, width: float, among: Array) -> Array:
        """The share of the sheet's sure symbols that have about that value; a half if none is."""
        alike = np.exp(-(((values[:, None] - values[peers]) / width) ** 2) / 2)
        return np.log(((alike * among).sum(axis=1) + 0.25) / (among.sum(axis=1) + 0.5))

    kin = weights * (labels[:, None] == labels[peers])
    return labels, np.column_stack(
        [
            odds,
            np.minimum(both[rows, labels] - runner_up, 4),
            np.log(chances[rows, labels] + DOUBT),
            chances.sum(axis=1),
            chances[rows, labels],
            usual(size, 0.4, weights),
            usual(size - np.log(sizes[labels]), 0.25, weights),
            usual(size, 0.15, kin),
            weights @ odds[peers] / (weights.sum(axis=1) + 1),
        ]
    )
