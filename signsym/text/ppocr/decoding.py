"""From the recogniser's frames to words: CTC's beam search, with a word list to settle doubts.

A. Graves et al., "Connectionist Temporal Classification", ICML 2006; A. Hannun et al., "First-Pass
Large Vocabulary Continuous Speech Recognition using Bi-Directional Recurrent DNNs", 2014.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from signsym.base import Array
from signsym.text.ppocr.networks import Frames

BEAM, CHOICES = 8, 4  # texts kept, and letters tried at a step
UNLIKELY = 0.01  # against the best letter: below it, the word list has no say
PRIOR = 0.8  # log odds for each tenfold in a word's frequency
SPACE = 6.0  # the recogniser is too slow to see a space, by this factor
# Bullets, arrows and ellipses part words too. Catalan's l·l is no bullet.
WORD = re.compile(r"(?:[^ .·•←-↙]|·(?=[lL])|\.(?!\.))+\.*")


class Token(NamedTuple):
    """A word in a strip."""

    text: str
    start: float  # as shares of the strip's width
    end: float
    weakest: float  # the probability of its least sure letter
    share: float  # of the probability of all spellings


def decode(frames: Frames, commonness: Callable[[str], float]) -> list[Token]:
    """The words in a strip. `commonness` of a word is 0 if unknown, and at most about 7.

    >>> doubt = np.array([[0, 0, 1, 0, 0], [0, 0, 0, 0.6, 0.4]])
    >>> frames = Frames(["", " ", "N", "0", "O"], doubt)
    >>> decode(frames, len)[0].text, decode(frames, lambda word: 6 * (word == "NO"))[0].text
    ('N0', 'NO')
    """
    letters, probability = frames.letters, frames.probability * 1.0
    probability[:, 1] *= SPACE
    spaces = np.flatnonzero(frames.probability[:, 1] > 0.8)
    found: list[tuple[str, list[int], float, float]] = []
    for before, after in pairwise([-1, *spaces, len(probability)]):
        part = probability[before + 1 : after]
        spellings = _spellings(letters, part)
        weights: dict[str, float] = defaultdict(float)
        for text, (mass, _) in spellings.items():
            weights[text.casefold().strip()] += mass * np.exp(PRIOR * _usual(text, commonness))
        best = max(weights, key=weights.__getitem__)
        text = next(text for text in spellings if text.casefold().strip() == best)
        steps = [before + 1 + step for step in spellings[text][1]]
        for word in WORD.finditer(text):
            own = steps[word.start() : word.end()]
            weakest = min(_sureness(frames, word[0], own), default=1)
            found.append((word[0], own, weakest, weights[best] / sum(weights.values())))
    edges = _edges([steps for _, steps, *_ in found], len(probability)) if found else []
    return [
        Token(text, *span, weakest, float(share))
        for (text, _, weakest, share), span in zip(found, edges, strict=True)
    ]


def _spellings(letters: list[str], probability: Array) -> dict[str, tuple[float, tuple[int, ...]]]:
    """The likeliest texts first, each with its probability and the step of each letter."""
    order = np.argsort(-probability, axis=1, kind="stable")[:, :CHOICES]
    chances = np.take_along_axis(probability, order, axis=1).tolist()
    options = [
        [(letters[i], p) for i, p in zip(row, ps, strict=True) if p >= UNLIKELY * ps[0]]
        for row, ps in zip(order.tolist(), chances, strict=True)
    ]
    beam = {("", ""): 1.0}  # by the text so far and the last step's letter
    steps: dict[str, tuple[int, ...]] = {"": ()}
    for step, choices in enumerate(options):
        grown: dict[tuple[str, str], float] = defaultdict(float)
        # A letter's step is that of the likeliest path to its text.
        gains = {text: mass for (text, _), mass in reversed(beam.items())}
        for (text, last), mass in beam.items():
            for letter, chance in choices:
                longer = text if letter == last else text + letter
                grown[longer, letter] += mass * chance
                if longer != text and mass * chance > gains.get(longer, 0):
                    gains[longer], steps[longer] = mass * chance, (*steps[text], step)
        ranked = sorted(grown.items(), key=lambda item: -item[1])[:BEAM]
        beam = {key: mass / ranked[0][1] for key, mass in ranked if mass > 1e-3 * ranked[0][1]}
    masses: dict[str, float] = defaultdict(float)
    for (text, _), mass in beam.items():
        masses[text] += mass
    return {text: (masses[text], steps[text]) for text in sorted(masses, key=lambda t: -masses[t])}


def _usual(text: str, commonness: Callable[[str], float]) -> float:
    """Averaged over the letters, so that cutting a word into common short ones gains nothing."""
    words = text.split()
    total = sum(len(word) * commonness(word) for word in words)
    return total / max(sum(map(len, words)), 1)


def _sureness(frames: Frames, word: str, steps: list[int]) -> Iterator[float]:
    """Each letter's probability in either case. It may peak a step after it starts."""
    for letter, step in zip(word, steps, strict=True):
        if letter.isalnum() or len(word) == 1:
            cases = {letter, letter.swapcase()}.intersection(frames.letters)
            alike = sorted(map(frames.letters.index, cases))
            yield max(map(sum, frames.probability[step : step + 2, alike].tolist()))


def _edges(words: list[list[int]], length: int) -> list[tuple[float, float]]:
    """Words meet half way between their letters, unless they are far apart."""
    gaps = [b - a for steps in words for a, b in pairwise(steps)]
    reach = 1 + (float(np.median(gaps)) if gaps else 4)
    cuts = [0, *((a[-1] + b[0] + 1) / 2 for a, b in pairwise(words)), length]
    return [
        (max(start, steps[0] + 0.5 - reach) / length, min(end, steps[-1] + 0.5 + reach) / length)
        for steps, (start, end) in zip(words, pairwise(cuts), strict=True)
    ]
