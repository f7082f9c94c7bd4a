"""Draw a lattice's Hasse diagram. Lengths are in points."""

import textwrap
import warnings
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from signsym.base import Array, InputError
from signsym.io.files import replacing, write_whole
from signsym.lattice.dot import dot_text
from signsym.lattice.fonts import fonts_for
from signsym.lattice.lattice import Lattice

if TYPE_CHECKING:
    from matplotlib.figure import Figure

FORMATS = (".png", ".svg", ".pdf", ".dot", ".gv")
MAX_DRAWN = 600
MAX_PIXELS = 80_000_000
NAMES = 5  # in a label
OFFSET, GAP = 7, 16  # from a concept to its labels, and between neighbours


def write_diagram(lattice: Lattice, path: str | Path) -> None:
    """Write the Hasse diagram as .png, .svg or .pdf, or with every name as .dot for Graphviz."""
    path = Path(path)
    if path.suffix.lower() in (".dot", ".gv"):
        return write_whole(path, dot_text(lattice))
    from matplotlib import rc_context

    # An SVG can leave to its viewer the characters that no font here has.
    names = "".join(lattice.context.objects + lattice.context.attributes)
    as_text = path.suffix.lower() == ".svg" and bool(fonts_for(names)[1])
    with rc_context({"svg.fonttype": "none"} if as_text else {}), warnings.catch_warnings():
        if as_text:
            warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
        figure = draw_hasse(lattice, check_fonts=not as_text)
        with replacing(path) as partial:
            sharpest = np.sqrt(MAX_PIXELS / figure.get_size_inches().prod())
            figure.savefig(partial, dpi=min(150, sharpest))


def draw_hasse(lattice: Lattice, check_fonts: bool = True) -> "Figure":
    """An attribute is written above the first concept that has it, an object below the last.

    The figure is as large as its labels need. With `check_fonts`, a name that no installed font
    can draw is an InputError.

    >>> from signsym.lattice import Context
    >>> figure = draw_hasse(Lattice(Context([[1]], ["duck"], ["swims"])))
    >>> [label.get_text() for label in figure.axes[0].texts]
    ['swims', 'duck']
    """
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.collections import LineCollection
    from matplotlib.figure import Figure

    if len(lattice) > MAX_DRAWN:
        raise InputError(
            f"{len(lattice):,} concepts are too many to draw (at most {MAX_DRAWN}): a minimum "
            f"support of {lattice.supports[MAX_DRAWN] + 1} objects would fit, as would a .dot file"
        )
    if not len(lattice):
        raise InputError("no concept has that support, so there is nothing to draw")
    texts = _texts(lattice)
    families, missing = fonts_for("".join(texts.values()))
    if missing and check_fonts:
        letter = max(sorted(missing), key=str.isalpha)
        raise InputError(
            f"no installed font has {letter!r} (U+{ord(letter):04X}): install one, "
            "such as Debian's fonts-noto, or write the diagram as .svg or .dot"
        )
    figure = Figure()
    axes, renderer = figure.add_axes((0, 0, 1, 1)), FigureCanvasAgg(figure).get_renderer()
    labels, sizes = {}, np.zeros((len(lattice), 2, 2))
    for (i, below), text in texts.items():
        labels[i, below] = label = axes.text(
            0,
            0,
            text,
            ha="center",
            va="top" if below else "bottom",
            color="#222222" if below else "#0072B2",
            family=families,
            fontsize=8,
            parse_math=False,
            bbox={"facecolor": "white", "edgecolor": "none", "alpha": 0.8, "pad": 0.5},
        )
        sizes[i, below] = np.array(label.get_window_extent(renderer).size) * 72 / figure.dpi
    places, (width, height) = _layout(lattice.edges, sizes)
    for (i, below), label in labels.items():
        label.set_position((places[i, 0], places[i, 1] + (-OFFSET if below else OFFSET)))
    lines = LineCollection(list(places[lattice.edges]), colors="#999999", linewidths=0.7, zorder=1)
    axes.add_collection(lines)
    axes.scatter(places[:, 0], places[:, 1], s=45, color="white", edgecolors="#222222", zorder=2)
    axes.set(xlim=(-width / 2, width / 2), ylim=(-height, 0))
    axes.set_axis_off()
    figure.set_size_inches(width / 72, height / 72)
    return figure


def _texts(lattice: Lattice) -> dict[tuple[int, int], str]:
    """The labels, by concept and side: 0 is above, and 1 below."""
    texts = {}
    for i, (objects, attributes) in enumerate(zip(*lattice.labels(), strict=True)):
        if not objects and lattice.min_support > 1:
            objects = [f"{lattice.supports[i]:,} objects"]
        for side, names in enumerate((attributes, objects)):
            if len(names) > NAMES:
                names = [*names[: NAMES - 1], f"and {len(names) - NAMES + 1:,} more"]
            if names:
                wrapped = (textwrap.fill(name, 24, max_lines=3, placeholder="…") for name in names)
                texts[i, side] = ",\n".join(wrapped)
    return texts


def _layout(edges: Array, sizes: Array) -> tuple[Array, tuple[float, float]]:
    """The concepts' places and the figure's size, given each label's width and height.

    Layers go by the longest path from the top, each ordered by its neighbours' mean position.
    """
    depth, x = np.zeros(len(sizes), int), np.zeros(len(sizes))
    linked = np.zeros((len(sizes),) * 2)
    for upper, lower in edges:
        depth[lower] = max(depth[lower], depth[upper] + 1)
        linked[upper, lower] = linked[lower, upper] = 1
    layers = [np.flatnonzero(depth == layer) for layer in range(depth.max() + 1)]
    room = 1.05 * sizes[:, :, 0].max(axis=1).clip(GAP) + GAP  # text widens at some resolutions
    width = max(288, *(room[members].sum() for members in layers))
    for members in (layers + layers[::-1]) * 6:
        pull = linked[members] @ x / linked[members].sum(axis=1).clip(1)
        members = members[np.argsort(pull, kind="stable")]
        total = room[members].sum()
        x[members] = (room[members].cumsum() - room[members] / 2 - total / 2) * np.sqrt(
            width / total
        )
    above, below = np.array([sizes[members, :, 1].max(axis=0) for members in layers]).T + OFFSET
    between = np.clip(width / (3 * len(layers)), 2 * GAP, 10 * GAP)  # so that edges are not flat
    floors = np.cumsum(above + below + between) - between + GAP
    return np.column_stack([x, (below - floors)[depth]]), (width, floors[-1] + GAP)
