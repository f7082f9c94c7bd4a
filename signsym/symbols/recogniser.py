"""The Galois lattice paper's method, composed of its steps: from drawings to labels."""

from collections.abc import Iterator, Sequence
from typing import Any, Self

import numpy as np
from sklearn.pipeline import make_pipeline
from sklearn.utils.validation import check_is_fitted

from signsym.base import Array
from signsym.io.images import Source, load_image, longer_side
from signsym.io.modelfile import Stored
from signsym.learning.estimator import ImageClassifier, TrainingSet
from signsym.learning.vocabulary import WordIndex
from signsym.runtime.parallel import each
from signsym.symbols.bag import count_words, learn_dictionary
from signsym.symbols.classifiers import Features, classifier
from signsym.symbols.descriptors import Described, descriptor
from signsym.symbols.discretisation import Discretiser
from signsym.symbols.explanation import reasons
from signsym.symbols.lattice_classifier import LatticeClassifier
from signsym.symbols.normalisation import LARGEST, find_ink, load_ink, normalise, normalise_and_map
from signsym.symbols.samples import digest, training_copies


class SymbolClassifier(ImageClassifier):
    """Recognise drawn symbols with a concept lattice. One drawing a class is enough.

    A. Boumaiza, S. Tabbone, "A Novel Approach for Graphics Recognition based on Galois lattice
    and Bag of Words representation". The steps are `copies`, `normalise`, `describe`,
    `learn_dictionary`, `count_words`, `fit_words` and `word_scores`.

    Parameters
    ----------
    profile : a profile's name, such as "best", or its YAML file; or several.
    settings : changes to params.yaml's sections, such as {"dictionary": {"words": 500}}.

    Examples
    --------
    >>> from signsym.datasets.demo_symbols import SYMBOLS, draw_symbol
    >>> door, lamp = draw_symbol(SYMBOLS["door"]), draw_symbol(SYMBOLS["lamp"])
    >>> model = SymbolClassifier("smoke").fit([door, lamp], ["door", "lamp"])
    >>> model.predict([np.rot90(door)]).tolist()
    ['door']
    """

    kind = "symbols"
    sections = ("recogniser", "surf", "dictionary", "lattice")

    # The steps, which the pipeline's stages run one at a time.

    def copy_counts(self, labels: Array) -> Array:
        """How many copies to make of each training drawing."""
        _, classes, sizes = np.unique(labels, return_inverse=True, return_counts=True)
        return (-(-self.params.recogniser.copies // sizes) - 1).clip(0)[classes]

    def copies(self, ink: Array, count: int) -> Iterator[Array]:
        """Varied copies of a drawing's ink. A larger `count` only adds to them."""
        return training_copies(ink, count) if count else iter(())

    def normalise(self, ink: Array) -> Array:
        return normalise(ink, self.params.surf.clean)

    def describe(self, symbol: Array) -> Described:
        params = self.params
        return descriptor(params.recogniser.descriptor)(symbol, params)

    def learn_dictionary(self, descriptors: Sequence[Array]) -> Array:
        """The visual words. Signatures need none, and get an empty dictionary."""
        if descriptors[0].ndim == 1:
            return np.empty(0)
        return learn_dictionary(descriptors, self.params.dictionary)

    def count_words(self, descriptors: Sequence[Array], dictionary: Array) -> Array:
        """A row for each symbol: its bag of words, or its signature as it is."""
        if not len(dictionary):
            return np.array(descriptors)
        return count_words(descriptors, dictionary, self.params.dictionary.soft).astype(np.int16)

    def fit_words(self, dictionary: Array, counts: Array, labels: Array, groups: Array) -> Self:
        """Build the lattice, or fit the classifier in its place. Copies share a group."""
        params = self.params
        name, discretiser = params.recogniser.classifier, params.recogniser.discretiser
        features: Features = "counts" if len(dictionary) else "numbers"
        self.dictionary_, self.counts_ = dictionary, counts
        self.classes_, self.labels_ = np.unique(labels, return_inverse=True)
        self.classifier_ = (
            classifier(name, params, features)
            if discretiser == "none"
            else make_pipeline(Discretiser(discretiser), classifier(name, params, "bins"))
        )
        self.classifier_.fit(counts, labels)
        return self

    def word_scores(self, counts: Array) -> Array:
        """Each class's score, for rows from `count_words`: shape (symbols, classes)."""
        if hasattr(self.classifier_, "predict_proba"):
            return self.classifier_.predict_proba(counts)
        return (self.classifier_.predict(counts)[:, None] == self.classes_).astype(float)

    # Their composition.

    def training_set(self, images: Sequence[Source], labels: Array) -> TrainingSet:
        counts = self.copy_counts(labels)
        jobs = list(zip(images, counts, strict=True))
        size = max(1, 128 // (1 + counts.max()))
        found = each(self.variant()._with_copies, jobs, "describing", size=size)
        digests, families = zip(*found, strict=True)
        return TrainingSet(
            [descriptors for family in families for descriptors in family],
            np.repeat(labels, 1 + counts),
            np.repeat(digests, 1 + counts),
            np.concatenate([np.arange(1 + count) == 0 for count in counts]),
        )

    def fit_samples(self, training: TrainingSet) -> Self:
        dictionary = self.learn_dictionary(training.samples)
        counts = self.count_words(training.samples, dictionary)
        return self.fit_words(dictionary, counts, training.labels, training.groups)

    def sample_scores(self, samples: Sequence[Array]) -> Array:
        return self.word_scores(self.count_words(samples, self.dictionary_))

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
        return self._scores(X)[2]

    def explain(self, X: Sequence[Source]) -> list[dict[str, Any]]:
        """Also the deciding "concepts": their classes, words, and the points that carry those."""
        described, counts, scores = self._scores(X)
        why = f"by the classifier {self.params.recogniser.classifier}"
        records: list[dict[str, Any]] = [
            self._verdict(row) | {"why": why, "concepts": []}
            if row.any()
            else {"label": None, "scores": {}, "why": "blank: no symbol found", "concepts": []}
            for row in scores
        ]
        if isinstance(self.classifier_, LatticeClassifier):
            index, soft = WordIndex(self.dictionary_), self.params.dictionary.soft
            for record, (descriptors, points), evidence in zip(
                records, described, self.classifier_.explain(counts), strict=True
            ):
                if record["scores"] and points is not None and len(points):
                    words = index.nearest(descriptors, soft)
                    record |= reasons(evidence, record["label"], words, points)
        return records

    def _with_copies(self, job: tuple[Source, int]) -> tuple[str, list[Array]]:
        ink = load_ink(job[0])
        family = (ink, *self.copies(ink, job[1]))
        return digest(ink), [self.describe(self.normalise(page)).descriptors for page in family]

    def _scores(self, X: Sequence[Source]) -> tuple[Sequence[Described], Array, Array]:
        check_is_fitted(self)
        found = each(self.variant()._in_place, list(X), "describing", size=128)
        described, inked = zip(*found, strict=True)
        counts = self.count_words([d.descriptors for d in described], self.dictionary_)
        return described, counts, self.word_scores(counts) * np.array(inked)[:, None]

    def _in_place(self, source: Source) -> tuple[Described, bool]:
        """Descriptors, with their points in pixels of the upright original; and if it has ink."""
        ink = find_ink(load_image(source, LARGEST))
        symbol, move = normalise_and_map(ink, self.params.surf.clean)
        descriptors, points = self.describe(symbol)
        if points is not None:
            scale = longer_side(source) / max(ink.shape) / move[0, 0]
            points = np.rint((points - move[:2, 2]) * scale).astype(int)
        return Described(descriptors, points), bool(symbol.any())

    def _arrays(self) -> dict[str, Array]:
        check_is_fitted(self)
        return {"dictionary": self.dictionary_, "counts": self.counts_, "labels": self.labels_}

    def _restore(self, stored: Stored) -> None:
        arrays = stored.arrays
        labels = np.array(stored.header["classes"])[arrays["labels"]]
        self.fit_words(arrays["dictionary"], arrays["counts"], labels, np.arange(len(labels)))
