"""Fit a shape to the strokes under a guess, and measure how well the two agree.

The fit is by iterated closest points, each drawn towards its stroke's line: Y. Chen, G. Medioni,
"Object modelling by registration of multiple range images", 1992. A shape may move, turn, and
stretch along its own two axes.
"""

import numpy as np
from numba import njit

from signsym.base import Array
from signsym.symbols.sheets.shapes import MAP, MOST_POINTS, Shapes
from signsym.symbols.sheets.strokes import Buckets, gather

CUES = (
    "close",  # the share of the shape's points that have a stroke right under them
    "near",  # or not far off
    "gaps",  # that have none
    "extra",  # strokes within it that are not its own, for each of its own
    "around",  # strokes just outside it, likewise
    "unfilled",  # the share of its filled areas that is paper
    "blotted",  # the share of its paper that is ink
    "details",  # how many more of its details are there than not
)
ROUNDS = (  # the points that are fitted, how far each is sought in sides, and the least agreement
    (20, 0.08, 0.68),
    (28, 0.06, 0.68),
    (40, 0.045, 0.66),
    (72, 0.03, 0.58),
)
CROWDED = 3  # strokes around a shape for each of its own, past which it is not there
MOST_NEAR = 2048
AGREEMENT = np.exp(-np.arange(4097) / 512)  # by cost
LANES, FAR = 32, 1e6


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def fit(guesses: Array, buckets: Buckets, shapes: Shapes, ink: Array) -> tuple[Array, Array]:
    """Rows like the guesses', with better maps; and their CUES. A hopeless one has the score 0."""
    fitted, cues = guesses.copy(), np.zeros((len(guesses), len(CUES)), np.float32)
    near, own = np.empty((4, MOST_NEAR), np.float32), np.empty((4, MOST_POINTS), np.float32)
    for i in range(len(fitted)):
        shape, move = int(fitted[i, 1]), fitted[i, 2:].reshape(2, 3)
        points, x, y = shapes.points[shape], move[0, 2], move[1, 2]
        body, whole = shapes.counts[shape]
        size = _size(move)
        count = gather(buckets, x, y, _reach(move, shapes.boxes[shape]) + 0.18 * size, near)
        move[:, 2] = 0
        count = _keep_within(move, shapes.boxes[shape, 2:] + np.float32(0.17), near, count)
        for some, slack, least in ROUNDS:
            fitting = points[: min(some, body)]
            fitted[i, 0] = _improve(move, fitting, own, near, count, max(slack * size, 1.2))
            if fitted[i, 0] < least or count > CROWDED * whole + 200:
                fitted[i, 0] = 0
                break
        if fitted[i, 0]:
            _compare_strokes(
                move, points[:whole], body, own, near, count, shapes.outside[shape], cues[i]
            )
        move[0, 2], move[1, 2] = move[0, 2] + x, move[1, 2] + y
        if fitted[i, 0]:
            _compare_areas(move, shapes.filled[shape], ink, cues[i])
    return fitted, cues


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def agreements(guesses: Array, buckets: Buckets, shapes: Shapes) -> Array:
    """Roughly how well each guess fits as it is. Its first column numbers its place."""
    found, count = np.zeros(len(guesses)), 0
    x = y = np.float32(0)
    near, own = np.empty((4, MOST_NEAR), np.float32), np.empty((4, MOST_POINTS), np.float32)
    for i in range(len(guesses)):
        shape, move = int(guesses[i, 1]), guesses[i, 2:].reshape(2, 3).copy()
        reach = _reach(move, shapes.boxes[shape])
        if i == 0 or guesses[i, 0] != guesses[i - 1, 0]:
            x, y = move[0, 2], move[1, 2]
            count = _padded(near, gather(buckets, x, y, 1.2 * reach, near))
        move[0, 2], move[1, 2] = move[0, 2] - x, move[1, 2] - y
        some = min(20, shapes.counts[shape, 0])
        _place(move, shapes.points[shape, :some], own)
        for k in range(some):
            found[i] += _closest(own, k, near, count, max(0.07 * reach, 1.2))[0] / some
    return found


@njit(cache=True, fastmath=True, error_model="numpy")
def _size(move: Array) -> float:
    return np.sqrt(abs(move[0, 0] * move[1, 1] - move[0, 1] * move[1, 0]))


@njit(cache=True, fastmath=True, error_model="numpy")
def _reach(move: Array, box: Array) -> float:
    """From a shape's centre to a corner of its box."""
    width, height = np.hypot(move[0, 0], move[1, 0]), np.hypot(move[0, 1], move[1, 1])
    return np.hypot(width * box[2], height * box[3])


@njit(inline="always")
def _in_shape(move: Array, x: float, y: float) -> tuple[float, float]:
    x, y = x - move[0, 2], y - move[1, 2]
    area = move[0, 0] * move[1, 1] - move[0, 1] * move[1, 0]
    return (move[1, 1] * x - move[0, 1] * y) / area, (move[0, 0] * y - move[1, 0] * x) / area


@njit(cache=True, fastmath=True, error_model="numpy")
def _keep_within(move: Array, corner: Array, near: Array, count: int) -> int:
    kept = 0
    for j in range(count):
        x, y = _in_shape(move, near[0, j], near[1, j])
        for k in range(4):
            near[k, kept] = near[k, j]
        kept += (abs(x) < corner[0]) & (abs(y) < corner[1])
    return _padded(near, kept)


@njit(inline="always")
def _padded(points: Array, count: int) -> int:
    """Far points fill up the last vector instruction."""
    whole = min(-(-count // LANES) * LANES, points.shape[1])
    points[:2, count:whole], points[2:, count:whole] = FAR, 0.7
    return whole


@njit(cache=True, fastmath=True, error_model="numpy")
def _place(move: Array, points: Array, placed: Array) -> None:
    for i in range(len(points)):
        x, y, u, v = points[i]
        u, v = move[0, 0] * u + move[0, 1] * v, move[1, 0] * u + move[1, 1] * v
        length = np.sqrt(u * u + v * v)
        placed[0, i] = move[0, 0] * x + move[0, 1] * y + move[0, 2]
        placed[1, i] = move[1, 0] * x + move[1, 1] * y + move[1, 2]
        placed[2, i], placed[3, i] = u / length, v / length


@njit(inline="always")
def _closest(these: Array, i: int, those: Array, count: int, slack: float) -> tuple[float, int]:
    """How well the best of those points agrees with one of these, from 0 to 1; and which it is."""
    x, y, u, v = these[0, i], these[1, i], these[2, i], these[3, i]
    scale, least = np.float32(256 / slack**2), np.int32(2**30)
    for j in range(count):
        dx, dy, sine = those[0, j] - x, those[1, j] - y, those[2, j] * v - those[3, j] * u
        across, along = dx * v - dy * u, np.float32(0.6) * (dx * u + dy * v)
        cost = scale * (across * across + along * along) + np.float32(1024) * sine * sine * abs(
            sine
        )
        # With the number in its low bits, the least cost is a loop of vector instructions.
        least = min(least, np.int32(np.int32(min(cost, np.float32(4096))) << 11 | np.int32(j)))
    return AGREEMENT[min(int(least) >> 11, 4096)], int(least) & (MOST_NEAR - 1)


@njit(cache=True, fastmath=True, error_model="numpy")
def _improve(
    move: Array, points: Array, own: Array, near: Array, count: int, slack: float
) -> float:
    """One step of Gauss and Newton's. It gives the agreement before the step."""
    _place(move, points, own)
    size, normal, row, total = _size(move), np.zeros((5, 6)), np.empty(6), 0.0
    for i in range(len(points)):
        weight, j = _closest(own, i, near, count, slack)
        total += weight
        if weight > 0.01:
            weight = np.sqrt(weight)
            nx, ny = -own[3, i], own[2, i]
            row[0], row[1] = nx * size, ny * size
            row[2] = ny * (own[0, i] - move[0, 2]) - nx * (own[1, i] - move[1, 2])
            row[3] = (nx * move[0, 0] + ny * move[1, 0]) * points[i, 0]
            row[4] = (nx * move[0, 1] + ny * move[1, 1]) * points[i, 1]
            row[5] = nx * (near[0, j] - own[0, i]) + ny * (near[1, j] - own[1, i])
            for a in range(5):
                for b in range(6):
                    normal[a, b] += weight * row[a] * row[b]
    for a in range(5):  # damped, as parallel lines say nothing of a shift along them
        normal[a, a] += len(points) * size**2 * (0.02 if a < 2 else 0.003)
    for a in range(5):
        for b in range(5):
            share = normal[b, a] / normal[a, a] * (a != b)
            for c in range(6):
                normal[b, c] -= share * normal[a, c]
    step = normal[:, 5] / np.diag(normal)
    cos, sin = np.cos(step[2]), np.sin(step[2])
    for k in range(2):
        x, y = move[0, k] * np.exp(step[3 + k]), move[1, k] * np.exp(step[3 + k])
        move[0, k], move[1, k] = cos * x - sin * y, sin * x + cos * y
        move[k, 2] += step[k] * size
    return total / len(points)


@njit(cache=True, fastmath=True, error_model="numpy")
def _compare_strokes(
    move: Array,
    points: Array,
    body: int,
    own: Array,
    near: Array,
    count: int,
    outside: Array,
    cues: Array,
) -> None:
    _place(move, points, own)
    slack, placed = max(0.02 * _size(move), 0.8), _padded(own, len(points))
    for i in range(len(points)):
        close = _closest(own, i, near, count, slack)[0]
        if i < body:
            cues[0] += close
            cues[1] += np.sqrt(np.sqrt(close))
            cues[2] += close < 0.02
        else:
            cues[7] += (close - 0.5) / len(points)
    for j in range(count):
        x, y = _in_shape(move, near[0, j], near[1, j])
        column, row = (x + 1) * MAP / 2, (y + 1) * MAP / 2
        if 0 <= column < MAP and 0 <= row < MAP and outside[int(row), int(column)] < 0.15:
            foreign = 1 - np.sqrt(np.sqrt(_closest(near, j, own, placed, slack)[0]))
            cues[3 if outside[int(row), int(column)] < 0 else 4] += foreign * foreign
    cues[:5] /= body


@njit(cache=True, fastmath=True, error_model="numpy")
def _compare_areas(move: Array, filled: Array, ink: Array, cues: Array) -> None:
    fills = papers = 8.0  # so that a few cells decide nothing
    for row in range(MAP // 4, MAP - MAP // 4):
        for column in range(MAP // 4, MAP - MAP // 4):
            if filled[row, column]:
                u, v = (column + 0.5) * 2 / MAP - 1, (row + 0.5) * 2 / MAP - 1
                x = int(move[0, 0] * u + move[0, 1] * v + move[0, 2])
                y = int(move[1, 0] * u + move[1, 1] * v + move[1, 2])
                inked = 0 <= y < ink.shape[0] and 0 <= x < ink.shape[1] and ink[y, x] > 127
                if filled[row, column] > 0:
                    fills, cues[5] = fills + 1, cues[5] + (not inked)
                else:
                    papers, cues[6] = papers + 1, cues[6] + inked
    cues[5], cues[6] = cues[5] / fills, cues[6] / papers
