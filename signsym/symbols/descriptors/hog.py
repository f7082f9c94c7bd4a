"""Dalal and Triggs' histograms of gradients: 9 directions, 8 x 8 cells, blocks of 2 x 2."""

import cv2
import numpy as np
from skimage import feature

from signsym.base import Array
from signsym.config.params import Params
from signsym.symbols.descriptors import Described


def describe(symbol: Array, params: Params) -> Described:
    small = cv2.resize(symbol, (64, 64), interpolation=cv2.INTER_AREA)
    return Described(feature.hog(small, 9, (8, 8), (2, 2)).astype(np.float32))
