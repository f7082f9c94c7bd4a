"""What the classes' names say about a photograph, before any training."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from signsym.base import Array
from signsym.photos.bigrams import ngrams
from signsym.text.words import fold

# Log-odds for a unit of each hint, where there are no photographs to learn them from; and how
# firmly they are held against those that there are. Set on FlickrLogos-27 and Freiburg Groceries.
WEIGHTS = {"look": (110, 4e-4), "meaning": (20, 2e-3), "spelling": (1, 0.5)}
# A photograph that is no nearer to any class than to these, by LEAD, is of none.
THINGS = (
    "animal person building landscape vehicle food plant room street document toy tool furniture "
    "sky painting clothing machine crowd water pattern"
).split()
LEAD = 0.045
TEXT_LEAD = 0.03  # unless its text is nearer to a class than to any of them, by this
MOST_WORDS = 40  # of a photograph's text


class Names(NamedTuple):
    spoken: list[str]  # "" for a name that says nothing
    vectors: Array | None  # the meaning of each, and then of each of THINGS

    def hints(self, looks: Any, texts: Sequence[str], meanings: Array | None) -> dict[str, Array]:
        """For each photograph and class: how well its name fits the look, and the text read."""
        named = np.array(list(map(bool, self.spoken)))
        if not named.any():
            return {}
        found = {"spelling": np.array([self.spelling(text) for text in texts])}
        if self.vectors is not None:
            rows = {"look": looks, "meaning": meanings}
            classes = self.vectors[: len(named)].T
            found |= {hint: part @ classes for hint, part in rows.items() if part is not None}
        return {
            hint: np.where(named, fit - fit[:, named].mean(axis=1, keepdims=True), 0)
            for hint, fit in found.items()
        }

    def spelling(self, text: str) -> list[float]:
        """For each name, the squared Dice overlap of its letters with the likest run of words."""
        words, longest = text.split()[: 4 * MOST_WORDS], max(n.count(" ") for n in self.spoken) + 2
        runs = {"".join(words[i : i + n]) for i in range(len(words)) for n in range(1, longest + 1)}
        read = [_pieces(run) for run in runs]
        return [
            max((2 * len(own & run) / max(len(own) + len(run), 1) for run in read), default=0) ** 2
            for own in map(_pieces, self.spoken)
        ]

    def lead(self, looks: Array) -> Array | None:
        """By how much each look is nearer to a class than to things in general."""
        if self.vectors is None or not all(self.spoken):
            return None
        classes, things = np.hsplit(looks @ self.vectors.T, [len(self.spoken)])
        return classes.max(axis=1) - things.mean(axis=1)

    def vouched(self, meanings: Array | None) -> Array | None:
        """Whether each text is clearly about a class, whatever its photograph looks like."""
        if self.vectors is None or meanings is None:
            return None
        classes, things = np.hsplit(meanings @ self.vectors.T, [len(self.spoken)])
        return classes.max(axis=1) > things.max(axis=1) + TEXT_LEAD


def spoken(classes: Sequence[Any]) -> list[str]:
    """Names as one would say them. A code says nothing.

    >>> spoken(["PetShop", "tomato_sauce", "01-bakery", "7up", "c01", "n02841315"])
    ['pet shop', 'tomato sauce', 'bakery', '7up', '', '']
    >>> spoken(["class 1", "class 2"])
    ['', '']
    """
    names = [re.sub(r"^\d+[-_.)]\s*|(?<=[a-z])(?=[A-Z])|[_\s]+", " ", str(c)) for c in classes]
    names = [name.strip().lower() for name in names]
    counted = len({re.sub(r"[\W\d]", "", name) for name in names}) == 1
    return [
        name if re.search(r"[^\W\d_]{2}|[^\0-\u2e7f]", name) and not counted else ""
        for name in names
    ]


def gist(text: str) -> str:
    """The distinct words of a text, without numbers and scraps.

    >>> gist("FRESH bread 2,50 € fresh m")
    'fresh bread'
    """
    words = (fold(word) for word in re.split(r"[\s\-/.,]+", text))
    kept = (word for word in words if re.search(r"[^\W\d_]{3}|[^\0-\u07ff]", word))
    return " ".join(list(dict.fromkeys(kept))[:MOST_WORDS])


def _pieces(text: str) -> set[str]:
    return set(ngrams(text.replace(" ", ""), (2, 3)))
