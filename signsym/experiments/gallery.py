"""Grids of a run's own images. They show the data, so they are never published."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib.figure import Figure

from signsym.base import Array
from signsym.io.images import resize


def save_gallery(
    path: Path, rows: Sequence[Sequence[tuple[str, Array]]], inches: float = 2.6
) -> None:
    """Rows of captioned images."""
    shape = len(rows), max(map(len, rows))
    figure = Figure(figsize=(inches * shape[1], (0.8 * inches + 0.3) * shape[0]))
    grid = figure.subplots(
        *shape,
        squeeze=False,
        gridspec_kw={
            "left": 0.005,
            "right": 0.995,
            "bottom": 0.005,
            "top": 1 - 0.12 / shape[0],
            "wspace": 0.03,
            "hspace": 0.2,
        },
    )
    for axes in grid.ravel():
        axes.set_axis_off()
    for row, cells in zip(grid, rows, strict=True):
        for axes, (caption, image) in zip(row, cells, strict=False):
            axes.imshow(resize(image, 400), cmap="gray", vmin=0, vmax=255)
            axes.set_title(caption[:44], fontsize=9, parse_math=False)
    figure.savefig(path, dpi=100)
