"""One sheet, from its pixels to its symbols: propose places, then let the lattice confirm them."""

from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

import cv2
import numpy as np
from scipy.special import expit

from signsym.base import Array
from signsym.io.images import Source, load_image
from signsym.symbols.finders import Proposer
from signsym.symbols.normalisation import LARGEST, denoise, find_ink
from signsym.symbols.sheets.confirming import cut_out, place_cues
from signsym.symbols.sheets.hits import Hits
from signsym.symbols.sheets.judges import judge
from signsym.symbols.sheets.paper import Paper

LONGEST = 12  # the outline of one symbol's ink is seldom more times its side

# For some crops: the lattice's probability of each class, and why it would give its likeliest.
Confirm = Callable[[list[Array]], tuple[Array, list[str]]]


def may_be_sheet(source: Source) -> bool:
    """Whether a drawing has more strokes than one symbol has."""
    ink = denoise(find_ink(load_image(source, LARGEST))).view(np.uint8)
    side = max(cv2.boundingRect(ink)[2:])
    return side >= 200 and np.count_nonzero(ink - cv2.erode(ink, None)) > LONGEST * side


class Search(NamedTuple):
    finder: Proposer
    classes: list[Any]
    sizes: Array  # each class's longer side in the legend

    def run(self, paper: Paper, confirm: Confirm, least: float) -> dict[str, Any]:
        """The symbols with a score of `least` or more, from the top down; and their counts."""
        hits = self.promising(self.finder.propose(paper.ink), min(least, 0.3))
        symbols = []
        if len(hits.odds):
            chances, whys = confirm([cut_out(paper.ink, outline) for outline in hits.outlines])
            labels, scores = self.judged(hits, chances)
            boxes = (hits.boxes / paper.zoom).clip(0, np.tile(paper.size, 2)).round(1)
            for i in np.lexsort(boxes[:, :2].T):
                if scores[i] >= least and (boxes[i, 2:] > boxes[i, :2]).all():
                    symbol = {"label": self.classes[labels[i]], "box": boxes[i].tolist()}
                    why = self._why(labels[i], chances[i], whys[i])
                    symbols.append(symbol | {"score": round(float(scores[i]), 4), "why": why})
        counts = Counter(symbol["label"] for symbol in symbols)
        counted = {name: counts[name] for name in self.classes if name in counts}
        return {"symbols": symbols, "counts": counted, "size": list(paper.size)}

    def promising(self, hits: Hits, least: float) -> Hits:
        """The lattice is not asked about a hit that would fall short even with its full support."""
        if not len(hits.odds):
            return hits
        return hits.take(self.judged(hits, np.eye(len(self.classes))[hits.labels])[1] >= least)

    def judged(self, hits: Hits, chances: Array) -> tuple[Array, Array]:
        labels, cues = place_cues(hits, chances, self.sizes)
        return labels, expit(judge(self.finder.judge, cues))

    def _why(self, label: int, chances: Array, why: str) -> str:
        if chances.argmax() == label:
            return why
        return f"by its strokes; the lattice alone leans to {self.classes[chances.argmax()]}"
