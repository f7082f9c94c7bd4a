"""Train the network on patches of sheets, made or real. Part of the `best` extra."""

from collections import Counter
from collections.abc import Sequence

import cv2
import numpy as np
import torch
from numpy.random import Generator

from signsym.base import Array
from signsym.symbols.sheets.examples import Boxed, Example
from signsym.symbols.sheets.making import make_sheet
from signsym.symbols.sheets.net import STRIDE, Net, loss

PATCH, BATCH = 128, 12
MADE = 320  # pixels, the side of a made sheet
KEPT = 200  # made sheets, of which one is replaced at every fourth step
REAL = 0.55  # the share of patches from boxed sheets, if they hold enough symbols
ENOUGH = 500
SIDES = 7, 110  # pixels; smaller and larger symbols are left to other scales


def train(
    examples: Sequence[Example], sheets: Sequence[Boxed], classes: int, steps: int, seed: int
) -> dict[str, Array]:
    """The network's weights. On one thread, so that the number of cores changes nothing."""
    torch.set_num_threads(1)
    rng = np.random.default_rng(seed)
    with torch.random.fork_rng():
        torch.manual_seed(seed)
        net = Net(classes).to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(net.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 6e-3, steps + 20, pct_start=0.15)
    made = [make_sheet(examples, (MADE, MADE), rng) for _ in range(min(steps, 40))]
    spots, shares = _spots(sheets)
    real = REAL * min(1, len(spots) / ENOUGH) ** 0.5
    for step in range(steps):
        if step % 4 == 0:
            made = [*made[-KEPT:], make_sheet(examples, (MADE, MADE), rng)]
        patches = [
            _patch(*spots[rng.choice(len(spots), p=shares)], rng)
            if rng.random() < real
            else _patch(made[rng.integers(len(made))], None, rng)
            for _ in range(BATCH)
        ]
        ink, boxes, labels = (
            torch.from_numpy(np.array(part)) for part in zip(*patches, strict=True)
        )
        optimiser.zero_grad()
        found, odds = net(ink[:, None])
        loss(found, odds, boxes, labels).backward()
        torch.nn.utils.clip_grad_norm_(net.parameters(), 5)
        optimiser.step()
        schedule.step()
    return {name: value.numpy().copy() for name, value in net.state_dict().items()}


def _spots(sheets: Sequence[Boxed]) -> tuple[list[tuple[Boxed, int]], Array]:
    """Each real symbol, and how often it is looked at: more so if it is rare, or its style is."""
    spots = [(sheet, i) for sheet in sheets for i in range(len(sheet.boxes))]
    totals = Counter(sheet.labels[i] for sheet, i in spots)
    alike = [
        totals[sheet.labels[i]] * np.sum(sheet.labels == sheet.labels[i]) for sheet, i in spots
    ]
    shares = np.array(alike) ** -0.5
    return spots, shares / shares.sum()


def _patch(sheet: Boxed, real: int | None, rng: Generator) -> tuple[Array, Array, Array]:
    """A piece of a sheet, as another scan might show it, and what each cell should say.

    That of a real sheet lies near the symbol numbered `real`.
    """
    size, move = np.array(sheet.ink.shape[::-1]), np.diag(np.exp(rng.normal(0, 0.08, 2)))
    centre = PATCH / 3 + rng.random(2) * (size - 2 * PATCH / 3)
    if real is not None:
        sides = (sheet.boxes[:, 2:] - sheet.boxes[:, :2]).max(axis=1)
        move *= np.exp(rng.uniform(*np.log([26, 68]))) / np.quantile(sides, 0.6)
        if rng.random() < 0.85:
            near = sheet.boxes[real].reshape(2, 2).mean(axis=0)
            centre = near + rng.uniform(-0.4, 0.4, 2) * PATCH / move[0, 0]
        move = move * (rng.choice([-1, 1], p=[0.4, 0.6]), rng.choice([-1, 1], p=[0.2, 0.8]))
        move = move[::-1] if rng.random() < 0.25 else move
    shift = PATCH / 2 - move @ centre
    # Twice as large at first, so that shrinking loses no thin line.
    double = np.column_stack([2 * move, 2 * shift + move.sum(axis=1) - 0.5])
    ink = cv2.warpAffine(sheet.ink, double, (2 * PATCH, 2 * PATCH))
    if rng.random() < 0.2:
        ink = (cv2.dilate if rng.random() < 0.6 else cv2.erode)(ink, np.ones((2, 2), np.uint8))
    corners = np.sort(sheet.boxes.reshape(-1, 2, 2) @ move.T + shift, axis=1).reshape(-1, 4)
    return _scanned(ink, rng), *_targets(corners, sheet.labels)


def _scanned(ink: Array, rng: Generator) -> Array:
    if rng.random() < 0.4:
        coarse = int(PATCH * rng.uniform(0.5, 1))
        ink = cv2.resize(ink, (coarse, coarse), interpolation=cv2.INTER_AREA)
        ink = cv2.threshold(ink, 90, 255, cv2.THRESH_BINARY)[1] if rng.random() < 0.3 else ink
    shades = cv2.resize(ink, (PATCH, PATCH)) * np.float32(rng.uniform(0.7, 1.5) / 255)
    if rng.random() < 0.2:
        shades += rng.standard_normal(shades.shape, np.float32) * np.float32(rng.uniform(0, 0.12))
    return shades.clip(0, 1)


def _targets(boxes: Array, labels: Array) -> tuple[Array, Array]:
    """The cells near a symbol's centre stand for it. One that the patch cuts is not judged."""
    cells = PATCH // STRIDE
    true_boxes, classes = np.zeros((cells, cells, 4), np.float32), np.full((cells, cells), -1)
    middles = (np.arange(cells) + 0.5) * STRIDE
    sides = boxes[:, 2:] - boxes[:, :2]
    shown = np.prod(boxes[:, 2:].clip(0, PATCH) - boxes[:, :2].clip(0, PATCH), axis=1)
    for i in sorted(np.flatnonzero(shown), key=lambda i: -sides[i].prod()):
        reach = np.maximum(sides[i] / 5, 0.75 * STRIDE)
        x, y = abs(middles - (boxes[i, :2] + sides[i] / 2)[:, None]) <= reach[:, None]
        judged = shown[i] > 0.8 * sides[i].prod() and SIDES[0] < sides[i].max() < SIDES[1]
        classes[np.ix_(y, x)] = labels[i] if judged else -2
        true_boxes[np.ix_(y, x)] = boxes[i]
    return true_boxes, classes
