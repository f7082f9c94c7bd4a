"""Find copies of a photograph, which must not fall on both sides of a split."""

from collections.abc import Sequence
from itertools import combinations_with_replacement

import cv2
import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from signsym.base import Array
from signsym.io.images import Source, load_image, to_grey
from signsym.runtime.loading import load_each

ALIKE = 0.7  # correlation of two signatures
SIDE = 24  # of a signature
BLOCK = 1024  # signatures compared at once


def group_files(paths: Sequence[Source]) -> Array:
    signatures = load_each(_file_signature, paths, "finding duplicates")
    return group_duplicates(np.fromiter(signatures, (np.float32, SIDE**2), len(paths)))


def _file_signature(path: Source) -> Array:
    return signature(load_image(path, 128))


def signature(image: Array) -> Array:
    """A thumbnail's detail, as a unit vector. It survives scaling, compression and brightening."""
    thumbnail = cv2.resize(to_grey(image), (SIDE + 2,) * 2, interpolation=cv2.INTER_AREA).astype(
        np.float32
    )
    thumbnail = thumbnail[1:-1, 1:-1].copy()  # or any two framed pictures would match
    detail = (thumbnail - cv2.GaussianBlur(thumbnail, (0, 0), 2.5)).ravel()
    return detail / max(float(np.linalg.norm(detail)), 1)  # a flat image has only rounding noise


def group_duplicates(signatures: Array) -> Array:
    """A group number for each image; copies, and copies of copies, share one."""
    pairs = [
        np.argwhere(signatures[i : i + BLOCK] @ signatures[j : j + BLOCK].T > ALIKE)
        + np.array([i, j])
        for i, j in combinations_with_replacement(range(0, len(signatures), BLOCK), 2)
    ]
    links = np.concatenate(pairs).T
    return connected_components(
        coo_array((np.ones(links.shape[1]), links), (len(signatures),) * 2), directed=False
    )[1]
