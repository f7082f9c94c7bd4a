"""Run the trained networks over a sheet, at the scales that suit it. Part of the `best` extra."""

from collections.abc import Sequence
from itertools import product

import numpy as np
import torch
from scipy.special import logit

from signsym.base import Array
from signsym.runtime.parallel import in_threads
from signsym.symbols.sheets.hits import Hits, around, contest, overlaps
from signsym.symbols.sheets.net import STRIDE, Net
from signsym.symbols.sheets.paper import zoomed

ZOOMS = 1.3 * 2 ** (-np.arange(8) / 2)
TOGETHER = 3  # neighbouring zooms that are averaged
TILE, MARGIN = 768, 96  # a cell sees no further than the margin, so tiles leave no seam
FAINTEST = 0.03  # a cell's probability

View = tuple[Array, Array]  # the boxes and the classes' probabilities of its likely cells


def scan(nets: Sequence[Net], ink: Array) -> Hits:
    views = [_views(nets, ink, zoom) for zoom in ZOOMS]
    worth = [(_fused(found).scores ** 3).sum() for found in views]
    first = int(np.convolve(worth, np.ones(TOGETHER), "valid").argmax())
    return _fused([view for found in views[first : first + TOGETHER] for view in found])


def _views(nets: Sequence[Net], ink: Array, zoom: float) -> list[View]:
    corners = list(product(*(range(0, int(side * zoom) + 1, TILE) for side in ink.shape[::-1])))

    def look(corner: tuple[int, ...]) -> list[View]:
        # Only the tile is zoomed, as the whole might not fit in memory.
        low = (np.subtract(corner, MARGIN).clip(0) / zoom).astype(int)
        high = (np.add(corner, TILE + MARGIN) / zoom).astype(int)
        tile = zoomed(ink[low[1] : high[1], low[0] : high[0]], zoom)
        found = []
        for net in nets:
            boxes, chances, cells = _cells(net, tile)
            own = ((cells + low * zoom).clip(0) // TILE * TILE == corner).all(axis=1)
            found.append((boxes[own] / zoom + np.tile(low, 2), chances[own]))
        return found

    torch.set_num_threads(1)
    by_net = zip(*in_threads(look, corners, len(corners) > 1), strict=True)
    return [
        (np.vstack([b for b, _ in views]), np.vstack([c for _, c in views])) for views in by_net
    ]


def _cells(net: Net, ink: Array) -> tuple[Array, Array, Array]:
    """The likely cells' boxes, probabilities and places."""
    padded = np.pad(ink, [(16, 16 + -side % 16) for side in ink.shape]) / np.float32(255)
    with torch.inference_mode():
        boxes, odds = net(torch.from_numpy(padded)[None, None])
    chances = odds[0].sigmoid().numpy()
    y, x = np.nonzero(chances.max(axis=2) > FAINTEST)
    return boxes[0].numpy()[y, x] - 16, chances[y, x], (np.column_stack([x, y]) + 0.5) * STRIDE - 16


def _fused(views: Sequence[View]) -> Hits:
    """Each place's mean box, and the mean over the views of its best cell in each."""
    boxes, chances = (np.vstack(part) for part in zip(*views, strict=True))
    numbers = np.repeat(np.arange(len(views)), [len(view[0]) for view in views])
    best = chances.max(axis=1)
    groups = contest(around(boxes), best, best)
    means, by_view = (
        np.zeros((len(groups), 4)),
        np.zeros((len(groups), len(views), chances.shape[1])),
    )
    for i, group in enumerate(groups):
        alike = group[overlaps(boxes[group[0]], boxes[group]) > 0.35]
        means[i] = np.average(boxes[alike], axis=0, weights=best[alike] ** 2)
        np.maximum.at(by_view[i], numbers[alike], chances[alike])
    return Hits(around(means), logit(by_view.mean(axis=1).clip(0.01, 0.99)))
