"""Small networks, trained on sheets made from the legend, beside the strokes. Needs PyTorch."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from signsym.base import Array
from signsym.config.params import Params
from signsym.runtime.environment import require_best
from signsym.runtime.parallel import each
from signsym.symbols.finders import strokes
from signsym.symbols.sheets.examples import Boxed, Example
from signsym.symbols.sheets.hits import Hits, contest, overlaps

MEMBERS = 2  # which train side by side, and vote
SILENT = -4.6  # log-odds where the networks see nothing
CLOSE_FIT, WORTH = -0.5, 0.8  # a fit past these log-odds adds so much of the rest to the networks'


class Finder(strokes.Finder):
    judge = "network place"

    def __init__(self, learnt: dict[str, Array], classes: int) -> None:
        super().__init__(learnt, classes)
        self.weights = [
            {name[2:]: array for name, array in learnt.items() if name.startswith(f"{member} ")}
            for member in range(MEMBERS)
        ]

    @staticmethod
    def require() -> dict[str, str]:
        return strokes.Finder.require() | require_best("torch")

    @staticmethod
    def learn(
        examples: Sequence[Example], sheets: Sequence[Boxed], params: Params
    ) -> dict[str, Array]:
        from signsym.symbols.sheets.lessons import train

        classes = 1 + max(example.label for example in examples)
        lessons = partial(train, examples, sheets, classes, params.finder.steps)
        trained = each(lessons, range(MEMBERS), "training", size=1)
        return strokes.Finder.learn(examples, sheets, params) | {
            f"{member} {name}": array
            for member, weights in enumerate(trained)
            for name, array in weights.items()
        }

    def propose(self, ink: Array) -> Hits:
        from signsym.symbols.sheets.net import trained_net
        from signsym.symbols.sheets.scanning import scan

        nets = [trained_net(weights, self.classes) for weights in self.weights]
        return together(scan(nets, ink), super().propose(ink))


def together(seen: Hits, fitted: Hits) -> Hits:
    """The networks know a symbol in another's hand; the strokes, one that is the legend's own."""
    gains = WORTH * (fitted.odds - CLOSE_FIT).clip(0)
    both = Hits.joined([seen, Hits(fitted.outlines, SILENT + gains).take(gains.any(axis=1))])
    from_net, boxes = np.arange(len(both.odds)) < len(seen.odds), both.boxes
    groups = contest(both.outlines, both.odds.max(axis=1), both.odds.max(axis=1))
    odds = np.empty((len(groups), both.odds.shape[1]))
    for row, group in zip(odds, groups, strict=True):
        alike = group[overlaps(boxes[group[0]], boxes[group]) > 0.4]
        by_net, by_fit = (
            both.odds[alike[from_net[alike] == side]].max(axis=0, initial=SILENT)
            for side in (True, False)
        )
        row[:] = by_net + by_fit - SILENT
    return Hits(both.outlines[[group[0] for group in groups]], odds)
