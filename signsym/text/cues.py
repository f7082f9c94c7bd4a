"""The six cues of Con-Text's Table 1, as eight numbers for each cell of a coarse grid."""

import cv2
import numpy as np

from signsym.base import Array
from signsym.config.text import FeatureSettings
from signsym.io.images import to_grey
from signsym.text.objectness import objectness
from signsym.text.reconstruction import reconstruct

CUES = {  # name: its columns among the features
    "colour boosting": (0,),
    "curvature": (1,),
    "boundary prior + colour": (2,),
    "boundary prior + curvature": (3,),
    "objectness": (4,),
    "RGB": (5, 6, 7),
}


def extract_features(image: Array, log_odds: Array, settings: FeatureSettings) -> Array:
    """The cues of an image at working size, smoothed and subsampled: uint8 (rows, columns, 8)."""
    edges = [colour_boosting(image), curvature(image)]
    heat = np.rint(objectness(image, log_odds, settings.windows) * 255).astype(np.uint8)
    maps = [*edges, *map(boundary_prior, edges), heat, image]
    grid = grid_size(image, settings.step)
    cells = np.dstack([cv2.resize(cue, grid, interpolation=cv2.INTER_AREA) for cue in maps])
    return cv2.GaussianBlur(cells, (0, 0), 1)


def grid_size(image: Array, step: int) -> tuple[int, int]:
    return max(1, round(image.shape[1] / step)), max(1, round(image.shape[0] / step))


def colour_boosting(image: Array) -> Array:
    """Gradient strength after whitening the colour derivatives, so that rare colour edges win.

    J. van de Weijer, T. Gevers, A. Bagdanov, "Boosting color saliency in image feature
    detection", TPAMI 28(1), 2006. The derivatives' covariance is the image's own.
    """
    smooth = cv2.GaussianBlur(image, (5, 5), 1)
    dx, dy = (cv2.Sobel(smooth, cv2.CV_32F, *order) for order in ((1, 0), (0, 1)))
    sample = np.concatenate([dx[::4, ::4], dy[::4, ::4]]).reshape(-1, 3).astype(np.float64)
    variances, axes = np.linalg.eigh(sample.T @ sample / len(sample))
    # The floor keeps a grey image's compression noise from being boosted into edges.
    whiten = axes.T / np.sqrt(variances + 0.01 * variances[-1] + 1)[:, None]
    dx, dy = cv2.transform(dx, whiten), cv2.transform(dy, whiten)
    return _stretch(cv2.transform(dx * dx + dy * dy, np.ones((1, 3))))


def curvature(image: Array) -> Array:
    """L = sqrt(Ixx² + Ixy² + Iyy²) of the grey image."""
    smooth = cv2.GaussianBlur(to_grey(image).astype(np.float32), (7, 7), 1.5)
    xx, xy, yy = (cv2.Sobel(smooth, cv2.CV_32F, *order) for order in ((2, 0), (1, 1), (0, 2)))
    return _stretch(xx * xx + xy * xy + yy * yy)


def boundary_prior(cue: Array) -> Array:
    """A cue without the responses that are connected to the image's border."""
    marker = cue.copy()
    marker[2:-2, 2:-2] = 0  # two pixels deep: mirrored borders flatten the outermost derivative
    return cue - reconstruct(marker, cue)


def _stretch(squared: Array) -> Array:
    strength = np.sqrt(squared)
    return cv2.convertScaleAbs(strength, alpha=255 / max(float(strength.max()), 1e-3))
