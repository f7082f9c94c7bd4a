"""Words drawn on their photograph."""

from collections.abc import Iterable

import cv2
import numpy as np

from signsym.base import Array
from signsym.text.words import Word


def with_words(image: Array, words: Iterable[Word]) -> Array:
    """A copy of a photograph with each word boxed, and written above its box."""
    drawn, scale = np.array(image), max(image.shape[:2]) / 640
    for text, box, *_ in words:
        x0, y0, x1, y1 = map(round, box)
        cv2.rectangle(drawn, (x0, y0), (x1, y1), (230, 159, 0), max(1, round(2 * scale)))
        (width, height), below = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, 0.7 * scale, 1)
        base = max(y0 - below, height)
        cv2.rectangle(drawn, (x0, base - height), (x0 + width, base + below), (230, 159, 0), -1)
        cv2.putText(
            drawn,
            text,
            (x0, base),
            cv2.FONT_HERSHEY_SIMPLEX,
            0.7 * scale,
            (0, 0, 0),
            1,
            cv2.LINE_AA,
        )
    return drawn
