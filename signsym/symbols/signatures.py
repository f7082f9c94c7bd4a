"""What the numerical signatures of Table IV share."""

import cv2
import numpy as np

from signsym.base import Array


def polar(image: Array, centre: float, radius: int, angles: int) -> Array:
    """An image around a point of its diagonal: a row for each angle."""
    flags = cv2.WARP_POLAR_LINEAR | cv2.INTER_LINEAR | cv2.WARP_FILL_OUTLIERS
    return cv2.warpPolar(
        image.astype(np.float32), (radius, angles), (centre, centre), radius, flags
    )


def relative(values: Array) -> Array:
    """The other values as shares of the first."""
    return values[1:] / max(values[0], 1e-9)
