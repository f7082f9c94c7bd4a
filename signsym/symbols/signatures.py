"""The numerical signatures of Table IV, and HOG, each of a normalised symbol.

The first three do not change when the symbol turns about the page's centre.
"""

from functools import cache
from math import factorial

import cv2
import numpy as np
from skimage import feature

from signsym.base import Array
from signsym.config.symbols import SurfSettings
from signsym.symbols.bag import orient
from signsym.symbols.points import harris


def r_signature(symbol: Array) -> Array:
    """The energy of the Radon transform at each angle (Tabbone et al., 2006), as its spectrum."""
    polar = _polar(
        np.abs(np.fft.fftshift(np.fft.fft2(symbol.astype(np.float32), (256, 256)))), 128, 48, 180
    )
    # By the projection-slice theorem, that is the energy along a line through the 2-D spectrum.
    energy = (polar[:90] ** 2).sum(axis=1)
    return _relative(np.abs(np.fft.rfft(energy)))[1:25]


def fourier(symbol: Array) -> Array:
    """The generic Fourier descriptor (Zhang and Lu, 2002): 12 angular by 5 radial frequencies."""
    polar = _polar(symbol, (len(symbol) - 1) / 2, len(symbol) // 2, 128)
    return _relative(np.abs(np.fft.fft2(polar))[:12, :5].ravel())[1:]


def zernike(symbol: Array, degree: int = 12) -> Array:
    """The magnitudes of the Zernike moments up to `degree`, over the disc that fits the page."""
    pixels = symbol.ravel().astype(np.float32)
    real, imaginary = np.split(_zernike_basis(len(symbol), degree) @ pixels, 2)
    return _relative(np.hypot(real, imaginary))[1:]


def hog(symbol: Array) -> Array:
    """Dalal and Triggs' descriptor: 9 directions, 8 x 8 cells, blocks of 2 x 2."""
    small = cv2.resize(symbol, (64, 64), interpolation=cv2.INTER_AREA)
    return feature.hog(small, 9, (8, 8), (2, 2)).astype(np.float32)


def sift(symbol: Array, settings: SurfSettings) -> Array:
    """OpenCV's SIFT with the points, window and orientation that SURF gets, as uint8."""
    points, scale = harris(symbol, settings.points), settings.scales[0]
    angles = orient(symbol, points, settings.orientations[0], scale)
    # A descriptor is 6 keypoint sizes wide. Large windows are taken from a smaller image, as SIFT
    # does.
    shrink = max(1, round(scale / 1.5))
    small = cv2.resize(symbol, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA)
    keypoints = [
        cv2.KeyPoint(float(x), float(y), 20 * scale / 6 / shrink, float(angle))
        for (x, y), angle in zip(
            (points + 0.5) / shrink - 0.5, np.degrees(angles) % 360, strict=True
        )
    ]
    if not keypoints:
        return np.empty((0, 128), np.uint8)
    found = np.asarray(cv2.SIFT.create().compute(small, keypoints)[1])
    return (
        (
            512 * np.sqrt(found / found.sum(axis=1, keepdims=True).clip(1))
            if settings.root
            else found
        )
        .clip(0, 255)
        .astype(np.uint8)
    )


SIGNATURES = {"Radon": r_signature, "Fourier": fourier, "Zernike": zernike}


def _polar(image: Array, centre: float, radius: int, angles: int) -> Array:
    flags = cv2.WARP_POLAR_LINEAR | cv2.INTER_LINEAR | cv2.WARP_FILL_OUTLIERS
    return cv2.warpPolar(
        image.astype(np.float32), (radius, angles), (centre, centre), radius, flags
    )


def _relative(values: Array) -> Array:
    return values / max(values[0], 1e-9)


@cache
def _zernike_basis(size: int, degree: int) -> Array:
    axis = (np.arange(size) - (size - 1) / 2) / (size / 2)
    z = (axis + 1j * axis[:, None]).ravel()
    basis = np.array(
        [
            (n + 1)
            * (abs(z) <= 1)
            * np.exp(-1j * m * np.angle(z))
            * sum(
                (-1) ** k
                * factorial(n - k)
                / (factorial(k) * factorial((n + m) // 2 - k) * factorial((n - m) // 2 - k))
                * abs(z) ** (n - 2 * k)
                for k in range((n - m) // 2 + 1)
            )
            for n in range(degree + 1)
            for m in range(n % 2, n + 1, 2)
        ]
    )
    return np.vstack([basis.real, basis.imag]).astype(np.float32)
