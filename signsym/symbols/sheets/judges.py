"""Tiny networks that weigh a hit's cues. They know no class, so they serve any legend.

tools/sheet_judges.py fits them.
"""

from functools import cache
from pathlib import Path

import numpy as np

from signsym.base import Array
from signsym.io.packs import read_json

WEIGHTS = Path(__file__).with_name("judges.json")


def judge(name: str, cues: Array) -> Array:
    """The log-odds that each row of cues is a true symbol's."""
    return log_odds(_weights()[name], cues)


def log_odds(weights: list[Array], cues: Array) -> Array:
    hidden, hidden_bias, out, out_bias = weights
    return np.tanh(cues @ hidden + hidden_bias) @ out + out_bias


@cache
def _weights() -> dict[str, list[Array]]:
    return {name: list(map(np.array, parts)) for name, parts in read_json(WEIGHTS).items()}
