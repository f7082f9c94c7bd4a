"""Score the words read against annotated ones (Con-Text, Table 2)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from signsym.base import Array
from signsym.text.words import Word, fold


class Counts(NamedTuple):
    matched_characters: int
    true_characters: int
    read_characters: int
    matched_words: int
    true_words: int
    read_words: int


def count_matches(read: Sequence[Word], truth: Sequence[Word]) -> Counts:
    """Match one image's words.

    Each character read is placed along its word's box and given to the true word that holds
    that point; a true word's matches are its longest common subsequence with them. A word
    matches when it is spelt alike and its centre lies in the true box.
    """
    read, truth = (
        [w._replace(text=fold(w.text)) for w in ws if fold(w.text)] for ws in (read, truth)
    )
    given: list[list[tuple[float, str]]] = [[] for _ in truth]
    spelt = set()
    for text, (x0, y0, x1, y1), _ in read:
        for i, character in enumerate(text):
            x = x0 + (i + 0.5) * (x1 - x0) / len(text)
            if (owner := _owner(x, (y0 + y1) / 2, truth)) is not None:
                given[owner].append((x, character))
        owner = _owner((x0 + x1) / 2, (y0 + y1) / 2, truth)
        if owner is not None and truth[owner].text == text:
            spelt.add(owner)
    matched = sum(
        common_subsequence(word.text, "".join(c for _, c in sorted(characters)))
        for word, characters in zip(truth, given, strict=True)
    )
    true_length, read_length = (sum(len(w.text) for w in words) for words in (truth, read))
    return Counts(matched, true_length, read_length, len(spelt), len(truth), len(read))


def rates(counts: Array) -> dict[str, Array]:
    """Percentages from summed `Counts`, which lie along the last axis."""
    hits, true, read, word_hits, true_words, read_words = np.moveaxis(counts, -1, 0)
    pairs = {
        "character rate": (hits, true),
        "character precision": (hits, read),
        "word precision": (word_hits, read_words),
        "word recall": (word_hits, true_words),
        "word F": (2 * word_hits, true_words + read_words),
    }
    return {name: 100 * part / np.maximum(whole, 1) for name, (part, whole) in pairs.items()}


def character_rates(counts: Sequence[Counts]) -> dict[str, float]:
    return {
        name: float(value)
        for name, value in rates(np.sum(counts, axis=0)).items()
        if "character" in name
    }


def rates_with_intervals(
    counts: Sequence[Counts], groups: Sequence[str], draws: int = 2000
) -> dict[str, float]:
    """Each rate with its 95% bootstrap interval over images.

    A group's images are drawn together.
    """
    index = np.unique(groups, return_inverse=True)[1]
    n = index.max() + 1
    times = np.random.default_rng(0).multinomial(n, np.full(n, 1 / n), draws)
    resampled = rates(times[:, index] @ np.array(counts))
    row: dict[str, float] = {}
    for name, value in rates(np.sum(counts, axis=0)).items():
        low, high = np.percentile(resampled[name], (2.5, 97.5))
        row |= {name: float(value), f"{name} low": low, f"{name} high": high}
    return row


def common_subsequence(a: str, b: str) -> int:
    """The length of the longest common subsequence."""
    row = [0] * (len(b) + 1)
    for character in a:
        above = row.copy()
        for j, other in enumerate(b):
            row[j + 1] = above[j] + 1 if character == other else max(row[j], above[j + 1])
    return row[-1]


def _owner(x: float, y: float, truth: Sequence[Word]) -> int | None:
    """The true word at a point. Boxes reach half their height sideways; the nearest wins."""
    near = [
        (max(x0 - x, x - x1, 0), abs(y - (y0 + y1) / 2), i)
        for i, (_, (x0, y0, x1, y1), _) in enumerate(truth)
        if y0 <= y <= y1 and x0 - (y1 - y0) / 2 <= x <= x1 + (y1 - y0) / 2
    ]
    return min(near)[2] if near else None
