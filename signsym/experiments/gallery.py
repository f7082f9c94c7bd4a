"""Grids of a run's own images. They show the data, so they are never published."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import cv2
import numpy as np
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


def with_words(image: Array, words: Iterable[tuple[str, Sequence[float], float]]) -> Array:
    """A copy of a photograph with each word boxed, and written above its box."""
    drawn, scale = np.array(image), max(image.shape[:2]) / 640
    for text, box, _ in words:
        x0, y0, x1, y1 = map(round, box)
        cv2.rectangle(drawn, (x0, y0), (x1, y1), (230, 159, 0), max(1, round(2 * scale)))
        (width, height), below = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, 0.7 * scale, 1)
        base = max(y0 - below, height)
        cv2.rectangle(drawn, (x0, base - height), (x0 + width, base + below), (230, 159, 0), -1)
        cv2.putText(
            drawn,
            text,
            (x0, base),
            cv2.FONT_HERSHEY_SIMPLEX,
            0.7 * scale,
            (0, 0, 0),
            1,
            cv2.LINE_AA,
        )
    return drawn
