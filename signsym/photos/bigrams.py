"""The bag of bigrams of a photograph's text (Con-Text, section 4.2)."""

from collections.abc import Iterable, Sequence

import numpy as np
from scipy import sparse
from sklearn.feature_extraction import FeatureHasher

from signsym.config.photos import BigramSettings
from signsym.text.words import fold

COLUMNS = 2**20  # hashed, so that any script will do and no fold sees another's vocabulary


def ngrams(text: str, lengths: Iterable[int] = (2,), edges: bool = True) -> list[str]:
    """Runs of neighbouring characters within words; with `edges`, a space stands at either end.

    >>> ngrams("Café 1!")
    [' c', 'ca', 'af', 'fé', 'é ', ' 1', '1 ']
    """
    words = [f" {word} " if edges else word for word in map(fold, text.split()) if word]
    return [word[i : i + n] for n in lengths for word in words for i in range(len(word) - n + 1)]


def bag_of_bigrams(texts: Sequence[str], settings: BigramSettings) -> sparse.csr_array:
    """A row of counts for each text."""
    lengths = range(2, 6) if settings.ngrams else (2,)
    hasher = FeatureHasher(COLUMNS, input_type="string", alternate_sign=False, dtype=np.float32)
    return sparse.csr_array(
        hasher.transform(ngrams(text, lengths, settings.edges) for text in texts)
    )
