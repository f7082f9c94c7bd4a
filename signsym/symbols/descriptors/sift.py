"""OpenCV's SIFT with the points, window and orientation that SURF gets (Table IV), as uint8."""

import cv2
import numpy as np

from signsym.base import Array
from signsym.config.params import Params
from signsym.symbols.descriptors import Described
from signsym.symbols.points import harris, orient


def describe(symbol: Array, params: Params) -> Described:
    settings = params.surf
    points, scale = harris(symbol, settings.points), settings.scales[0]
    angles = orient(symbol, points, settings.orientations[0], scale)
    # A descriptor is 6 keypoint sizes wide. Large windows come from a smaller image, as in SIFT.
    shrink = max(1, round(scale / 1.5))
    small = cv2.resize(symbol, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA)
    keypoints = [
        cv2.KeyPoint(float(x), float(y), 20 * scale / 6 / shrink, float(angle))
        for (x, y), angle in zip(
            (points + 0.5) / shrink - 0.5, np.degrees(angles) % 360, strict=True
        )
    ]
    if not keypoints:
        return Described(np.empty((0, 128), np.uint8), points)
    found = np.asarray(cv2.SIFT.create().compute(small, keypoints)[1])
    if settings.root:
        found = 512 * np.sqrt(found / found.sum(axis=1, keepdims=True).clip(1))
    return Described(found.clip(0, 255).astype(np.uint8), points)
