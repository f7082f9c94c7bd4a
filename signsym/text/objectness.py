"""Objectness (Con-Text, section 3.1.2): how many likely object windows cover each pixel.

B. Alexe, T. Deselaers, V. Ferrari, "Measuring the objectness of image windows", TPAMI 34(11), 2012.
Multi-scale saliency proposes windows, and naive Bayes joins it with colour contrast and
superpixel straddling. The likelihoods are learnt from the annotated boxes of the training
scenes, where the authors used PASCAL VOC objects.
"""

from collections.abc import Iterable

import cv2
import numpy as np
from numba import njit
from scipy.special import expit
from skimage.segmentation import felzenszwalb

from signsym.base import Array
from signsym.io.images import resize

SIDE = 80  # the map is subsampled ten times anyway, and superpixels are costly
SCALES = (16, 24, 32, 48, 64)
CANDIDATES, PROPOSALS = 4000, 500
BINS = 10  # of each cue's likelihood
COLOURS = 64


def objectness(image: Array, log_odds: Array, windows: int) -> Array:
    """The summed scores of the best `windows` windows, from 0 to 1, at reduced size."""
    small = resize(image, SIDE)
    saliency = _saliency(small)
    boxes = _random_windows(small, CANDIDATES)
    boxes = boxes[np.argsort(-_density(saliency, boxes), kind="stable")[:PROPOSALS]]
    bins = _cue_bins(small, saliency, boxes)
    scores = expit(np.take_along_axis(log_odds, bins, axis=1).sum(axis=0))
    heat = np.zeros(small.shape[:2], np.float32)
    for i in suppress(boxes, np.argsort(-scores, kind="stable"), 0.5)[:windows]:
        x0, y0, x1, y1 = boxes[i]
        heat[y0:y1, x0:x1] += scores[i]
    return heat / heat.max()


def cue_counts(image: Array, boxes: Array) -> Array:
    """Histograms of each cue over random windows, then over `boxes`: shape (2, 3, BINS)."""
    small = resize(image, SIDE)
    saliency = _saliency(small)
    size = np.array(small.shape[1::-1])
    scaled = boxes.reshape(-1, 4) * SIDE / max(image.shape[:2])
    near = np.floor(scaled[:, :2]).clip(0, size - 1)
    objects = np.hstack([near, np.ceil(scaled[:, 2:]).clip(near + 1, size)]).astype(np.int64)
    return np.array(
        [
            [np.bincount(cue, minlength=BINS) for cue in _cue_bins(small, saliency, windows)]
            for windows in (_random_windows(small, PROPOSALS), objects)
        ]
    )


def fit_objectness(counts: Iterable[Array]) -> Array:
    """Naive Bayes from each image's `cue_counts`: the log odds of an object, by cue and bin."""
    total = np.sum(list(counts), axis=0) + 1.0
    likelihood = total / total.sum(axis=2, keepdims=True)
    return np.log(likelihood[1] / likelihood[0])


@njit(cache=True)
def suppress(boxes: Array, order: Array, overlap: float) -> Array:
    """Non-maximum suppression: those of `order` whose IoU with each earlier one kept is small."""
    kept, n = np.empty_like(order), 0
    for i in order:
        x0, y0, x1, y1 = boxes[i, 0], boxes[i, 1], boxes[i, 2], boxes[i, 3]
        for j in kept[:n]:
            u0, v0, u1, v1 = boxes[j, 0], boxes[j, 1], boxes[j, 2], boxes[j, 3]
            shared = max(0, min(x1, u1) - max(x0, u0)) * max(0, min(y1, v1) - max(y0, v0))
            if shared > overlap * ((x1 - x0) * (y1 - y0) + (u1 - u0) * (v1 - v0) - shared):
                break
        else:
            kept[n] = i
            n += 1
    return kept[:n]


def _random_windows(small: Array, n: int) -> Array:
    size = np.array(small.shape[1::-1])
    rng = np.random.default_rng(0)
    sides = np.ceil(size * 2 ** rng.uniform(-3.5, 0, (n, 2)))
    near = np.floor(rng.random((n, 2)) * (size - sides + 1))
    return np.hstack([near, near + sides]).astype(np.int64)


def _saliency(small: Array) -> Array:
    """Spectral-residual saliency of each colour channel, averaged over the scales."""
    total = np.zeros(small.shape[:2], np.float32)
    for scale in SCALES:
        square = cv2.resize(small, (scale, scale), interpolation=cv2.INTER_AREA)
        spectrum = np.fft.fft2(square.astype(np.float32), axes=(0, 1))
        # Dividing by the local mean of the log amplitude leaves its residual, and the phase.
        trend = np.exp(cv2.blur(np.log1p(np.abs(spectrum)), (3, 3)))
        energy = (np.abs(np.fft.ifft2(spectrum / trend, axes=(0, 1))) ** 2).sum(axis=2)
        smooth = cv2.GaussianBlur(energy, (0, 0), 1.5)
        total += cv2.resize(smooth / (smooth.max() + 1e-12), small.shape[1::-1])
    return total / (total.max() + 1e-12)


def _window_sums(integral: Array, boxes: Array) -> Array:
    x0, y0, x1, y1 = boxes.T
    return integral[y1, x1] - integral[y0, x1] - integral[y1, x0] + integral[y0, x0]


def _areas(boxes: Array) -> Array:
    return (boxes[:, 2] - boxes[:, 0]) * (boxes[:, 3] - boxes[:, 1])


def _density(saliency: Array, boxes: Array) -> Array:
    """Alexe's MS score: the salient mass of a window, times the share of it that is salient."""
    salient = (saliency > saliency.mean()).astype(np.float32)
    mass = _window_sums(cv2.integral(saliency * salient), boxes)
    share = _window_sums(cv2.integral(salient), boxes) / _areas(boxes)
    return np.sqrt(mass.clip(0) / (saliency.sum() + 1e-12)) * share


@njit(cache=True)
def _histograms(labels: Array, n: int, boxes: Array) -> Array:
    """How many pixels of each label every box holds."""
    counts = np.zeros((len(boxes), n), np.float32)
    integral = np.zeros((labels.shape[0] + 1, labels.shape[1] + 1, n), np.int16)
    for y in range(labels.shape[0]):
        row = np.zeros(n, np.int16)
        for x in range(labels.shape[1]):
            row[labels[y, x]] += 1
            for k in range(n):
                integral[y + 1, x + 1, k] = integral[y, x + 1, k] + row[k]
    for i in range(len(boxes)):
        x0, y0, x1, y1 = boxes[i, 0], boxes[i, 1], boxes[i, 2], boxes[i, 3]
        for k in range(n):
            counts[i, k] = (
                integral[y1, x1, k]
                - integral[y0, x1, k]
                - integral[y1, x0, k]
                + integral[y0, x0, k]
            )
    return counts


def colour_contrast(small: Array, boxes: Array) -> Array:
    """Chi-square distance between the Lab histograms of each window and of the ring around it."""
    lab = np.clip(
        (cv2.cvtColor(small, cv2.COLOR_RGB2Lab) - np.array([0, 80, 80])) // (64, 24, 24), 0, 3
    )
    half = (boxes[:, 2:] - boxes[:, :2] + 1) // 2
    wider = (boxes + np.hstack([-half, half])).clip(0, small.shape[1::-1] * 2)
    inside, around = np.split(_histograms(lab @ (16, 4, 1), COLOURS, np.vstack([boxes, wider])), 2)
    ring = around - inside
    p, q = (h / h.sum(axis=1, keepdims=True).clip(1) for h in (inside, ring))
    return ((p - q) ** 2 / (p + q + 1e-9)).sum(axis=1) / 2


def straddling(superpixels: Array, boxes: Array) -> Array:
    """1 for a window that cuts no superpixel, falling with the area that it cuts off."""
    sizes = np.bincount(superpixels.ravel())
    inside = _histograms(superpixels, len(sizes), boxes)
    return 1 - np.minimum(inside, sizes - inside).sum(axis=1) / _areas(boxes)


def _cue_bins(small: Array, saliency: Array, boxes: Array) -> Array:
    superpixels = felzenszwalb(small, scale=150, sigma=0.5, min_size=10)
    cues = _density(saliency, boxes), colour_contrast(small, boxes), straddling(superpixels, boxes)
    return (np.array(cues) * BINS).astype(np.int64).clip(0, BINS - 1)
