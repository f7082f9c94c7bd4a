"""Groups of letter shapes, and the cues that cheaply tell most clutter from text."""

from typing import NamedTuple

import numpy as np

from signsym.base import Array
from signsym.config.text import LineSettings
from signsym.text.letters import AREA, MIN_HEIGHT, OUTLINE, STEP, X0, X1, Y0, Y1
from signsym.text.links import centres, link_freely, link_level
from signsym.text.views import View

CUES = (
    *("letters", "height", "textness", "sharpness", "unevenness", "colour", "textness, if closer"),
    *("height, if tiny", "contrast", "stroke", "fill", "aspect", "odd aspect", "spacing", "bars"),
    *("zigzag", "many letters", "clear and lone"),
)
MAX_CLOSER = 32  # pixels: taller letters were read in the view before


class Groups(NamedTuple):
    """Every group of one view. Each is a run of rows in `letters`."""

    letters: Array
    sizes: Array
    planes: Array
    turned: Array  # a chain in any direction, and otherwise a level row
    cues: Array


def find_groups(view: View, probability: Array, settings: LineSettings) -> Groups:
    """Group the shapes of each residual. `probability` is P(text) on a grid over the view."""
    sets = [
        (letters, np.unique(number, return_counts=True)[1], plane, turned)
        for plane, shapes in enumerate(view.shapes)
        for letters, number, turned in _link(shapes, view.closer, settings)
    ]
    letters, sizes = (np.concatenate([each[i] for each in sets]) for i in (0, 1))
    plane, turned = (
        np.repeat([each[i] for each in sets], [len(each[1]) for each in sets]) for i in (2, 3)
    )
    groups = Groups(letters, sizes, plane, turned, np.empty(0))
    cues, plausible = _cues(groups, view, probability, settings)
    kept = (column[plausible] for column in (sizes, plane, turned, cues))
    return Groups(letters[np.repeat(plausible, sizes)], *kept)


def _link(shapes: Array, closer: bool, settings: LineSettings) -> list[tuple[Array, Array, bool]]:
    """The shapes sorted into level rows, and then into other chains; with their group numbers."""
    shapes = shapes[np.argsort(shapes[:, X0], kind="stable")]
    width, height = shapes[:, X1] - shapes[:, X0], shapes[:, Y1] - shapes[:, Y0]
    stroke = 2 * shapes[:, AREA] / shapes[:, OUTLINE]

    def letters(tall: Array) -> Array:  # neither blots nor hairlines
        sized = (tall >= MIN_HEIGHT) & (tall <= (MAX_CLOSER if closer else np.inf))
        return np.flatnonzero(
            sized & (stroke > 0.02 * tall) & (stroke < 0.36 * tall) & (width < 12 * tall)
        )

    row, level = -1 - np.arange(len(shapes)), letters(height)
    row[level] = link_level(shapes[level])
    level = level[np.argsort(row[level], kind="stable")]
    rows = (shapes[level], row[level], False)
    if not settings.turned:
        return [rows]
    free = letters(np.maximum(width, height))
    # Faint shapes are most of all, and chains of them can be drawn through any texture.
    free = free[shapes[free, STEP] >= 2 * settings.contrast * shapes[free, OUTLINE]]
    order, chain = link_freely(shapes[free])
    free = free[order]
    leaves_its_row = (np.diff(row[free]) != 0) & (np.diff(chain) == 0)
    new = np.isin(chain, chain[1:][leaves_its_row])
    return [rows, (shapes[free[new]], chain[new], True)]


def _cues(
    groups: Groups, view: View, probability: Array, settings: LineSettings
) -> tuple[Array, Array]:
    """Each group's CUES, and whether it could be text at all."""
    shapes, sizes, planes, turned, _ = groups
    group = np.repeat(np.arange(len(sizes)), sizes)

    def mean(values: Array) -> Array:
        return np.bincount(group, values, len(sizes)) / sizes

    at = centres(shapes)
    width, height = shapes[:, X1] - shapes[:, X0], shapes[:, Y1] - shapes[:, Y0]
    chord = at[np.cumsum(sizes) - 1] - at[np.cumsum(sizes) - sizes]
    steep = turned & (abs(chord.imag) > abs(chord.real))
    spacing = abs(chord) / np.maximum(sizes - 1, 1) - np.where(steep, mean(height), mean(width))
    lying = (steep & (mean(np.log(width / height)) > 0))[group]  # unless they are stacked
    width, height = np.where(lying, height, width), np.where(lying, width, height)
    scale = np.array(probability.shape) / view.residuals[0].shape
    textness = probability[(at.imag * scale[0]).astype(int), (at.real * scale[1]).astype(int)]
    sharpness = np.log(np.maximum(shapes[:, STEP] / shapes[:, OUTLINE], 1))
    log_height, aspect = np.log(height), mean(np.log(width / height))
    winding = shapes[:, OUTLINE] / (2 * (width + height))
    digit = (settings.digits and not view.closer) & (aspect < 0) & (mean(height) > 16)
    cues = [
        np.log(sizes),
        np.minimum(mean(log_height), np.log(100)),
        mean(textness),
        mean(sharpness) - sharpness.max(initial=0),
        np.sqrt(mean((log_height - mean(log_height)[group]) ** 2)),
        planes > 1,
        mean(textness) * view.closer,  # the forest can hardly see small print
        np.minimum(mean(log_height) - np.log(14), 0),
        mean(sharpness),
        mean(np.log(2 * shapes[:, AREA] / shapes[:, OUTLINE] / height)),
        mean(shapes[:, AREA] / (width * height)),
        aspect,
        aspect**2,
        np.maximum(spacing, 0) / mean(height),
        mean(winding < 1.1),
        mean(_zigzag(at, group) / height) * sizes / np.maximum(sizes - 2, 1),
        np.maximum(np.log(sizes / 8), 0),
        digit & (sizes == 1) & (mean(sharpness) > sharpness.max(initial=0) - 0.3),
    ]
    # A lone shape may be a joined-up word, if it is wide and its outline winds; or a digit.
    word = (mean(winding) > 1.5) & (mean(width / height) > 1.3)
    return np.column_stack(cues), np.where(turned, sizes > 2, (sizes > 1) | word | digit)


def _zigzag(at: Array, group: Array) -> Array:
    """How far each point lies off the line between its neighbours in its group."""
    before, after = np.roll(at, 1), np.roll(at, -1)
    inner = (np.roll(group, 1) == group) & (np.roll(group, -1) == group)
    return inner * abs(((at - before) * (after - before).conj()).imag) / (abs(after - before) + 1)
