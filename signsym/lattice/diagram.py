"""Draw a lattice's Hasse diagram."""

import textwrap
from collections import defaultdict
from typing import TYPE_CHECKING

import numpy as np

from signsym.base import Array, InputError
from signsym.lattice.lattice import Lattice

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_DRAWN = 600


def draw_hasse(lattice: Lattice) -> "Figure":
    """An attribute is written above the first concept that has it, an object below the last."""
    from matplotlib.collections import LineCollection
    from matplotlib.figure import Figure

    if len(lattice) > MAX_DRAWN:
        raise InputError(
            f"{len(lattice):,} concepts are too many to draw (at most {MAX_DRAWN}): "
            f"a minimum support of {lattice.supports[MAX_DRAWN] + 1} objects would fit"
        )
    if not len(lattice):
        raise InputError("no concept has that support, so there is nothing to draw")
    places = _layout(lattice)
    width, height = np.ptp(places, axis=0) + 1
    figure = Figure(
        figsize=(np.clip(1.3 * width, 4, 26), np.clip(1.15 * height, 3, 20)), layout="constrained"
    )
    axes = figure.subplots()
    axes.add_collection(
        LineCollection(list(places[lattice.edges]), colors="#999999", linewidths=0.7)
    )
    axes.scatter(places[:, 0], places[:, 1], s=45, color="white", edgecolors="#222222", zorder=2)
    context, attributes, objects = lattice.context, defaultdict(list), defaultdict(list)
    index = {lattice.intent(i).tobytes(): i for i in range(len(lattice))}
    for name, column in zip(context.attributes, context.table.T, strict=True):
        attributes[index.get(context.intent_of(column).tobytes())].append(name)
    for name, row in zip(context.objects, context.table, strict=True):
        objects[index.get(row.tobytes())].append(name)
    for i, place in enumerate(places):
        below = objects[i] or [f"{lattice.supports[i]} objects"] * (lattice.min_support > 1)
        for names, offset, side, colour in (
            (attributes[i], 7, "bottom", "#0072B2"),
            (below, -7, "top", "#222222"),
        ):
            if names:
                text = ", ".join(names[:4]) + (
                    f" and {len(names) - 4} more" if len(names) > 4 else ""
                )
                axes.annotate(
                    textwrap.fill(text, 20, max_lines=4),
                    place,
                    (0, offset),
                    textcoords="offset points",
                    ha="center",
                    va=side,
                    color=colour,
                    fontsize=8,
                    parse_math=False,
                    bbox={"facecolor": "white", "edgecolor": "none", "alpha": 0.8, "pad": 0.5},
                )
    axes.margins(0.1)
    axes.set_axis_off()
    return figure


def _layout(lattice: Lattice) -> Array:
    """Layers by the longest path from the top, each ordered by its neighbours' mean position."""
    depth, x = np.zeros(len(lattice), int), np.zeros(len(lattice))
    linked = np.zeros((len(lattice),) * 2)
    for upper, lower in lattice.edges:
        depth[lower] = max(depth[lower], depth[upper] + 1)
        linked[upper, lower] = linked[lower, upper] = 1
    widest = np.bincount(depth).max()
    for layer in [*range(depth.max() + 1), *range(depth.max(), -1, -1)] * 6:
        members = np.flatnonzero(depth == layer)
        pull = linked[members] @ x / linked[members].sum(axis=1).clip(1)
        spacing = np.sqrt(widest / len(members))
        x[members[np.argsort(pull, kind="stable")]] = (
            np.arange(len(members)) - (len(members) - 1) / 2
        ) * spacing
    return np.column_stack([x, -depth])
