"""The Galois paper's method on a user's drawings: from image files to labels, with reasons."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Self

import cv2
import numpy as np
from sklearn.utils.validation import check_is_fitted

from signsym.base import Array
from signsym.config.symbols import SurfSettings
from signsym.io.images import Source, load_image, longer_side, resize
from signsym.learning.estimator import ImageClassifier
from signsym.learning.vocabulary import WordIndex
from signsym.runtime.parallel import each
from signsym.symbols.bag import Described, count_words, describe, descriptors_of, learn_dictionary
from signsym.symbols.classifier import Evidence, LatticeClassifier
from signsym.symbols.normalisation import LARGEST, find_ink, load_ink, normalise, normalise_and_map
from signsym.symbols.samples import training_copies

COPIES = 60  # of each ideal drawing
CONCEPTS, WORDS = 3, 8  # shown in an explanation
PLACES = "top left,top,top right,left,centre,right,bottom left,bottom,bottom right".split(",")


class SymbolClassifier(ImageClassifier):
    """Recognise symbols with a concept lattice.

    One drawing a class is enough: it is then varied.
    """

    kind = "symbols"
    sections = ("surf", "dictionary", "lattice")

    def fit(self, X: Sequence[Source], y: Any) -> Self:
        self.fit_and_validate(*self.training_set(X, y), np.array([]))
        return self

    def training_set(self, X: Sequence[Source], y: Any) -> tuple[list[Array], Array]:
        """The descriptors and labels of the drawings, or with one a class, of their copies."""
        labels, surf = self._check_labels(X, y), self.params.surf
        if len(set(labels.tolist())) < len(labels):
            return list(each(partial(_descriptors, surf), X, "describing", size=128)), labels
        copies = each(partial(_of_copies, surf), list(enumerate(X)), "varying", size=2)
        return [descriptors for group in copies for descriptors in group], np.repeat(labels, COPIES)

    def fit_and_validate(self, descriptors: list[Array], labels: Array, folds: Array) -> Array:
        """Fit on everything, and give each symbol's scores from a model that lacked its fold."""
        self.classes_, numbers = np.unique(labels, return_inverse=True)
        scores = np.zeros((len(labels), len(self.classes_)))
        everything = np.arange(len(labels))
        trains = [*(np.flatnonzero(folds != fold) for fold in np.unique(folds)), everything]
        settings = self.params.dictionary
        dictionaries = each(
            partial(learn_dictionary, settings=settings),
            [[descriptors[i] for i in train] for train in trains],
            "dictionaries",
            size=1,
        )
        for train, dictionary in zip(trains, dictionaries, strict=True):
            counts = count_words(descriptors, dictionary, settings.soft).astype(np.int16)
            self._restore(
                {"dictionary": dictionary, "counts": counts[train], "labels": numbers[train]}
            )
            if len(test := np.setdiff1d(everything, train)):
                scores[np.ix_(test, self.lattice_.classes_)] = self.lattice_.predict_proba(
                    counts[test]
                )
        return scores

    def predict(self, X: Sequence[Source]) -> Array:
        """Each drawing's label. If one is blank, an array of objects, with None for it."""
        scores = self.predict_proba(X)
        labels, blank = self.classes_[scores.argmax(axis=1)], ~scores.any(axis=1)
        return np.where(blank, np.array(None), labels) if blank.any() else labels

    def score(self, X: Sequence[Source], y: Any, sample_weight: Any = None) -> float:
        """The accuracy. A blank image counts as wrong."""
        return float(np.average(self.predict(X) == np.asarray(y), weights=sample_weight))

    def predict_proba(self, X: Sequence[Source]) -> Array:
        """Each class's share of the vote, or zeros for a blank image. They are not calibrated."""
        _, counts = self._describe(X)
        return self.lattice_.predict_proba(counts) * counts.any(axis=1, keepdims=True)

    def explain(self, X: Sequence[Source]) -> list[dict[str, Any]]:
        """Also the deciding "concepts": their classes, words, and the points that carry those."""
        described, counts = self._describe(X)
        index, soft = WordIndex(self.dictionary_), self.params.dictionary.soft
        records: list[dict[str, Any]] = []
        for (descriptors, points), scores, evidence in zip(
            described,
            self.lattice_.predict_proba(counts),
            self.lattice_.explain(counts),
            strict=True,
        ):
            if not len(points):
                records.append(
                    {"label": None, "scores": {}, "why": "blank: no symbol found", "concepts": []}
                )
                continue
            words = index.nearest(descriptors, soft)
            deciding = sorted(
                (e for e in evidence if scores.argmax() in e.classes), key=lambda e: -e.weight
            )
            concepts = [self._concept(e, words, points) for e in deciding[:CONCEPTS] if e.weight]
            holders = ", ".join(f"{n} {name}" for name, n in concepts[0]["classes"].items())
            first = concepts[0]
            why = (
                f"{first['shared words']} words shared with {holders}; the rarest lie at the "
                f"{_place(first['points'], points)}"
            )
            records.append(self._verdict(scores) | {"why": why, "concepts": concepts})
        return records

    def _concept(self, evidence: Evidence, words: Array, points: Array) -> dict[str, Any]:
        rarest = evidence.words[:WORDS]
        return {
            "weight": round(evidence.weight, 4),
            "classes": {self.classes_[number].item(): n for number, n in evidence.classes.items()},
            "shared words": len(evidence.words),
            "words": rarest.tolist(),
            "points": np.unique(points[np.isin(words, rarest).any(axis=1)], axis=0).tolist(),
        }

    def _describe(self, X: Sequence[Source]) -> tuple[list[Described], Array]:
        check_is_fitted(self)
        params = self.params
        described = list(each(partial(_in_place, params.surf), X, "describing", size=128))
        return described, count_words(
            [d.descriptors for d in described], self.dictionary_, params.dictionary.soft
        )

    def _arrays(self) -> dict[str, Array]:
        return {"dictionary": self.dictionary_, "counts": self.counts_, "labels": self.labels_}

    def _restore(self, arrays: dict[str, Array]) -> None:
        self.dictionary_ = arrays["dictionary"]
        self.counts_ = arrays["counts"]
        self.labels_ = arrays["labels"]
        self.lattice_ = LatticeClassifier(**dict(self.params.lattice)).fit(
            self.counts_, self.labels_
        )


def with_evidence(source: Source, record: dict[str, Any]) -> Array:
    """A drawing with a ring on each point that carries a deciding concept's rarest words."""
    picture = resize(load_image(source, 512), 512)
    for x, y in (point for concept in record["concepts"] for point in concept["points"]):
        centre = np.rint((np.array([x, y]) + 0.5) * 512 / longer_side(source)).astype(int)
        cv2.circle(picture, centre.tolist(), 7, (213, 94, 0), 2, cv2.LINE_AA)
    return picture


def _descriptors(surf: SurfSettings, source: Source) -> Array:
    return descriptors_of(normalise(load_ink(source), surf.clean), surf)


def _of_copies(surf: SurfSettings, drawing: tuple[int, Source]) -> list[Array]:
    return [
        descriptors_of(normalise(copy, surf.clean), surf)
        for copy in training_copies(load_ink(drawing[1]), drawing[0], COPIES)
    ]


def _in_place(surf: SurfSettings, source: Source) -> Described:
    """Descriptors, with their points in pixels of the upright original."""
    ink = find_ink(load_image(source, LARGEST))
    symbol, move = normalise_and_map(ink, surf.clean)
    descriptors, points = describe(symbol, surf)
    return Described(
        descriptors,
        np.rint((points - move[:2, 2]) / move[0, 0] * longer_side(source) / max(ink.shape)).astype(
            int
        ),
    )


def _place(chosen: list[list[int]], points: Array) -> str:
    """The ninth of the symbol that holds most of the chosen points."""
    x, y = (
        ((np.reshape(chosen, (-1, 2)) - points.min(axis=0)) * 3 // (np.ptp(points, axis=0) + 1))
        .astype(int)
        .T
    )
    return PLACES[np.bincount(3 * y + x, minlength=9).argmax()]
