"""Tell which groups of letter shapes are text, by a scene's annotated words."""

from collections.abc import Sequence

import cv2
import numpy as np

from signsym.base import Array
from signsym.text.letters import X0, X1, Y0, Y1
from signsym.text.links import centres
from signsym.text.words import Word


class Annotation:
    """The words of an image of this `shape`, in its pixels."""

    def __init__(self, words: Sequence[Word], shape: tuple[int, ...]) -> None:
        self.owner = np.zeros(shape[:2], np.int32)  # 0 is no word
        for number, word in enumerate(words, 1):
            cv2.fillPoly(self.owner, [np.int32(word.outline)], number)
        self.area = np.array([0, *(word.shape.area for word in words)])
        # Of a rectangle with the word's area and perimeter, which suits a curved word too.
        side = np.array([0, *(word.shape.length / 4 for word in words)])
        self.height = side - np.sqrt(np.maximum(side**2 - self.area, 0))

    def is_text(self, letters: Array, sizes: Array | list[int], scale: float) -> Array:
        """For each group, whether its letters lie in words of their size, and fill much of them.

        The groups are runs of `letters` with these `sizes`, in pixels `scale` times the image's.
        """
        group = np.repeat(np.arange(len(sizes)), sizes)
        at, boxes = scale * centres(letters), scale * (letters[:, [X1, Y1]] - letters[:, [X0, Y0]])
        pixels = np.column_stack([at.imag, at.real]).astype(int)
        rows, columns = np.minimum(pixels, np.array(self.owner.shape) - 1).T
        word, area = self.owner[rows, columns], boxes.prod(axis=1)
        fits = (boxes.max(axis=1) > 0.45 * self.height[word]) & (area < 1.5 * self.area[word])
        first = np.unique(group * len(self.area) + word, return_index=True)[1]
        touched = np.bincount(group[first], self.area[word[first]])
        inside = np.bincount(group, fits * area)
        return (inside > 0.6 * np.bincount(group, area)) & (inside > 0.25 * touched)
