"""Why a photograph got its label: the words that counted, and the nearest training photographs."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from signsym.base import Array
from signsym.io.images import Sheet, Source

WORDS, NEAREST = 4, 3


def title_of(image: Source, number: int) -> str:
    """Its folder and name. The rest of the path would tell of its owner's disk."""
    if isinstance(image, Sheet):
        return f"{title_of(image.file, number)}, page {image.page}"
    if isinstance(image, str | Path):
        return "/".join(Path(image).parts[-2:]).lstrip("/")
    return f"photograph {number + 1}"


def counted_words(words: Sequence[str], says: Array, label: int) -> list[str]:
    """Those that speak for the label and no other class. `says` has shape (words, classes)."""
    lead = says[:, label] - np.delete(says, label, axis=1).max(axis=1)
    order = np.argsort(-lead, kind="stable")[:WORDS]
    return [words[i] for i in order if lead[i] > max(0.1, lead.max() / 5)]


def why(text: str, words: list[str], nearest: list[str]) -> str:
    """
    >>> why("FRESH BREAD 2", ["BREAD"], ["bakery/1.jpg"])
    'read "BREAD"; most like bakery/1.jpg'
    """
    if words:
        read = f'read "{" ".join(words)}"'
    else:
        read = "by its look; " + ("the text did not count" if text else "no text was read")
    return f"{read}; most like {', '.join(nearest)}" if nearest else read
