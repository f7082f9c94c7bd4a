"""The default finder: lay the legend's strokes on the sheet's, at any angle, size and stretch."""

from collections.abc import Sequence
from hashlib import sha256

import cv2
import numpy as np
from scipy.special import log_expit

from signsym.base import Array
from signsym.config.params import Params
from signsym.symbols.finders import Proposer
from signsym.symbols.sheets.examples import Boxed, Example
from signsym.symbols.sheets.guessing import CELLS, Views, views_of
from signsym.symbols.sheets.hits import CORNERS, Hits, contest, overlaps
from signsym.symbols.sheets.judges import WEIGHTS
from signsym.symbols.sheets.matching import Matches, match
from signsym.symbols.sheets.shapes import MAP, MOST_POINTS, Shapes, shapes_of
from signsym.symbols.sheets.strokes import DIRECTIONS

LEAST = -5  # log-odds of a place that is proposed
SURER, LONGER = 1.5, 2  # in a contest. Of sure fits the longer wins, so a whole beats its parts
UNFITTED = 3.5  # log-odds by which a class that did not fit there is behind, at the least
OWN_POSE = 0.5  # log-odds for lying as in the legend, by which a left arrow beats a right one


class Finder(Proposer):
    judge = "strokes place"

    def __init__(self, learnt: dict[str, Array], classes: int) -> None:
        self.classes = classes
        self.shapes = Shapes(*(learnt[f"shape {name}"] for name in Shapes._fields))
        self.views = Views(*(learnt[f"view {name}"] for name in Views._fields))
        self._require_sound()

    @staticmethod
    def require() -> dict[str, str]:
        return {"sheet judges": sha256(WEIGHTS.read_bytes()).hexdigest()[:16]}

    @staticmethod
    def learn(
        examples: Sequence[Example], sheets: Sequence[Boxed], params: Params
    ) -> dict[str, Array]:
        shapes = shapes_of(typical(examples, params.finder.shapes))
        return {f"shape {name}": part for name, part in shapes._asdict().items()} | {
            f"view {name}": part for name, part in views_of(shapes)._asdict().items()
        }

    def propose(self, ink: Array) -> Hits:
        return self.places(match(ink, self.shapes, self.views))

    def _require_sound(self) -> None:
        """Compiled code will trust these arrays, and they may come from anyone's file."""
        shapes, views, count = self.shapes, self.views, len(self.shapes.labels)
        each_shape = (), (), (MOST_POINTS, 4), (2,), (CORNERS, 2), (4,), (MAP, MAP), (MAP, MAP)
        seen = len(views.shapes)
        all_views = (CELLS**2 * DIRECTIONS, seen), (seen,), (seen,), (seen, 2, 3)
        if not (
            [part.shape for part in shapes] == [(count, *each) for each in each_shape]
            and tuple(part.shape for part in views) == all_views
            and all(np.isfinite(part).all() for part in (*shapes, *views))
            and set(shapes.labels) <= set(range(self.classes))
            and set(views.shapes) <= set(range(count))
            and views.shapes[-1] == views.shapes.max()
            and set(shapes.counts.ravel()) <= set(range(1, MOST_POINTS + 1))
        ):
            raise ValueError("the finder's arrays do not fit each other")

    def places(self, found: Matches) -> Hits:
        """Of matches that overlap the best stands, and those in much its box give their odds."""
        found = found.take(found.odds > LEAST)
        outlines, labels = found.outlines(self.shapes), self.shapes.labels[found.shapes]
        sides = np.linalg.norm(found.maps[:, :, :2], axis=1)
        upright = (np.diagonal(found.maps, axis1=1, axis2=2) > 0.9 * sides).all(axis=1)
        odds = found.odds + OWN_POSE * upright
        lengths = self.shapes.counts[found.shapes, 0] * np.sqrt(sides.prod(axis=1))
        merits = SURER * log_expit(odds) + LONGER * np.log(lengths)
        groups = contest(outlines, odds, merits)
        boxes = np.hstack([outlines.min(axis=1), outlines.max(axis=1)])
        by_class = np.empty((len(groups), self.classes))
        for row, group in zip(by_class, groups, strict=True):
            alike = group[overlaps(boxes[group[0]], boxes[group]) > 0.6]
            row[:] = min(odds[group[0]], 0) - UNFITTED
            behind = merits[group[0]] - merits[alike]
            np.maximum.at(row, labels[alike], np.minimum(odds[alike], odds[group[0]] - behind))
        return Hits(outlines[[group[0] for group in groups]], by_class)


def typical(examples: Sequence[Example], most: int) -> list[Example]:
    """About `most`, shared among the classes. Each in turn is the one most like the rest."""
    labels, chosen = np.array([example.label for example in examples]), []
    for label in np.unique(labels):
        members = [example for example in examples if example.label == label]
        small = np.array(
            [cv2.resize(m.ink, (12, 12), interpolation=cv2.INTER_AREA) for m in members]
        )
        small = small / np.linalg.norm(small, axis=(1, 2), keepdims=True)
        poses = [np.rot90(s, k, (1, 2)) for s in (small, small.mT) for k in range(4)]
        likeness = np.max([np.tensordot(small, pose, ([1, 2], [1, 2])) for pose in poses], axis=0)
        covered = np.zeros(len(members))
        for _ in range(min(len(members), max(1, most // len(set(labels))))):
            best = np.maximum(likeness, covered).sum(axis=1).argmax()
            covered = np.maximum(covered, likeness[best])
            chosen.append(members[best])
    return chosen
