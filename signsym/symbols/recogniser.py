"""The Galois lattice paper's method, composed of its steps: from drawings to labels."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, Self

import numpy as np
from sklearn.pipeline import make_pipeline
from sklearn.utils.validation import check_is_fitted

from signsym.base import Array, InputError
from signsym.config.params import Params
from signsym.config.symbols import SurfSettings
from signsym.io.images import ImageError, Source, load_image, longer_side
from signsym.io.modelfile import Stored, damaged
from signsym.learning.estimator import ImageClassifier, TrainingSet, checked_labels
from signsym.runtime.parallel import each, in_threads
from signsym.symbols.bag import BATCH, Dictionary, learn_dictionary
from signsym.symbols.classifiers import Features, classifier
from signsym.symbols.concept_classifier import ConceptClassifier
from signsym.symbols.copies import training_copies
from signsym.symbols.descriptors import Described, descriptor
from signsym.symbols.descriptors.surf import POSED
from signsym.symbols.discretisation import Discretiser
from signsym.symbols.explanation import deciding_concepts, diagram_of, reasons
from signsym.symbols.finders import finder
from signsym.symbols.lattice_classifier import Evidence, LatticeClassifier
from signsym.symbols.normalisation import LARGEST, find_ink, normalise, normalise_and_map
from signsym.symbols.samples import digest
from signsym.symbols.sheets.learning import Marked, cut_symbols, learn_finder
from signsym.symbols.sheets.paper import load_paper
from signsym.symbols.sheets.scoring import THRESHOLD
from signsym.symbols.sheets.search import Search, may_be_sheet
from signsym.symbols.strangers import training_strangers

FORMAT_1 = {"own_pen": 0, "mirror": False, "direction": False}  # what its files could not state
FINDER = "finder "  # begins the names of its arrays
BLANK = "blank: no symbol found"
SURE, SEVERAL = 0.9, 3  # a drawing with a lower score is a sheet if it holds so many symbols


class SymbolClassifier(ImageClassifier):
    """Recognise drawn symbols with a concept lattice. One drawing a class is enough.

    A. Boumaiza, S. Tabbone, "A Novel Approach for Graphics Recognition based on Galois lattice
    and Bag of Words representation". The steps are `copies`, `normalise`, `describe`,
    `learn_dictionary`, `count_words`, `fit_words` and `word_scores`. `find` searches whole sheets.

    Symbols may be turned or mirrored, except classes that differ by nothing else. What is none
    of the classes gets the label None.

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
    sections = ("recogniser", "surf", "dictionary", "lattice", "finder")
    finder_: dict[str, Array] | None = None  # what `find` needs beside the lattice
    background_: Sequence[Array] = ()  # the descriptors of false hits on the training sheets

    # The steps, which the pipeline's stages run one at a time.

    def copy_counts(self, labels: Array) -> Array:
        """How many copies to make of each training drawing. A class's drawings share them out.

        Every class gets as many, so that a further drawing takes nothing away.
        """
        counts = np.zeros(len(labels), int)
        for label in np.unique(labels):
            shares = np.linspace(0, self.params.recogniser.copies, np.sum(labels == label) + 1)
            counts[labels == label] = np.diff(shares.round())
        return counts

    def copies(self, ink: Array, count: int) -> Iterator[Array]:
        """Varied copies of a drawing's ink. A larger `count` only adds to them."""
        return training_copies(ink, count) if count else iter(())

    def normalise(self, ink: Array) -> Array:
        settings = self.params.surf
        return normalise(ink, settings.clean, settings.own_pen)

    def describe(self, symbol: Array) -> Described:
        params = self.params
        return descriptor(params.recogniser.descriptor)(symbol, params)

    def learn_dictionary(self, descriptors: Sequence[Array]) -> Array:
        """The visual words. Signatures need none, and get an empty dictionary."""
        if descriptors[0].ndim == 1:
            return np.empty(0)
        posed = len(POSED) if descriptors[0].ndim == 3 and self.params.surf.direction else 0
        return learn_dictionary(descriptors, self.params.dictionary, posed)

    def count_words(self, descriptors: Sequence[Array], dictionary: Array) -> Array:
        """A row for each symbol: its bag of words, or its signature as it is."""
        if not len(dictionary):
            return np.array(descriptors)
        return Dictionary(dictionary, self.params.dictionary.soft).count(descriptors)

    def fit_words(self, dictionary: Array, counts: Array, labels: Array, groups: Array) -> Self:
        """Learn the concepts, or fit the classifier in their place. Copies share a group."""
        self._prepare(dictionary)
        self.classes_, numbers = np.unique(labels, return_inverse=True)
        if isinstance(self.classifier_, ConceptClassifier):
            self.classifier_.fit(counts, labels, groups, self._count_strangers())
            self.learnt_ = self.classifier_.arrays()
        else:
            self.classifier_.fit(self._heard(counts), labels)
            self.learnt_ = {"counts": counts, "labels": numbers}  # opening the file fits it again
        return self

    def word_scores(self, counts: Array) -> Array:
        """Each class's score, for rows from `count_words`: shape (symbols, classes)."""
        rows = self._heard(counts)
        if hasattr(self.classifier_, "predict_proba"):
            return self.classifier_.predict_proba(rows)
        return (self.classifier_.predict(rows)[:, None] == self.classes_).astype(float)

    @staticmethod
    def accepted(scores: Array) -> Array:
        """Whether each row of scores is more likely one of the classes than none."""
        return scores.sum(axis=-1) >= 0.5

    # Their composition.

    def fit(self, X: Sequence[Source], y: Any, sheets: Sequence[Marked] = ()) -> Self:
        """Learn from single drawings with a label each, from boxed `sheets`, or from both.

        A sheet is a pair: its image, and (label, (x0, y0, x1, y1)) for every symbol on it.
        """
        return self.fit_samples(self.prepare(X, y, sheets))

    def prepare(self, X: Sequence[Source], y: Any, sheets: Sequence[Marked] = ()) -> TrainingSet:
        """All of `fit` but the lattice: describe the drawings, and learn to find them."""
        finder(self.params).require()
        crops, names = cut_symbols(sheets)
        images = [*X, *crops]
        labels = checked_labels(images, [*y, *names])
        training, classes = self.training_set(images, labels), np.unique(labels)
        self.finder_, false = learn_finder(list(X), labels[: len(X)], sheets, classes, self.params)
        self.background_ = [self._in_place(crop)[0].descriptors for crop in false]
        return training

    def find(self, X: Sequence[Source], least: float = THRESHOLD) -> list[dict[str, Any]]:
        """For each sheet: its "symbols", their "counts" by class, and its "size" in pixels.

        A symbol has a "label", a "box", a "why", and a "score": the probability that both label
        and box are right. Those with a score under `least` are left out.
        """
        check_is_fitted(self)
        self.require_finder()
        return list(each(partial(self._find, least=least), list(X), "finding", size=1))

    def require_finder(self) -> None:
        if self.finder_ is None:
            raise InputError("this model cannot find symbols on sheets: train it again")
        finder(self.params).require()

    def training_set(self, images: Sequence[Source], labels: Array) -> TrainingSet:
        counts = self.copy_counts(labels)
        jobs = list(zip(images, counts, strict=True))
        size = max(1, 128 // (1 + counts.max()))
        found = each(self.variant()._with_copies, jobs, "describing", size=size)
        digests, families = zip(*found, strict=True)
        if blank := [i for i, family in enumerate(families) if not family]:
            raise _blank_error(images, blank)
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

    def predict(self, X: Sequence[Source], always: bool = False) -> Array:
        """Each drawing's label, or None if it is blank or none of the classes.

        With `always`, only a blank gets None. An array that holds a None is one of objects.
        """
        scores = self.predict_proba(X)
        labels = self.classes_[scores.argmax(axis=1)]
        answered = scores.any(axis=1) if always else self.accepted(scores)
        return labels if answered.all() else np.where(answered, labels, np.array(None))

    def predict_proba(self, X: Sequence[Source]) -> Array:
        """Each class's probability. What a row lacks of 1 is the probability of none of them.

        Only the default rule's scores are calibrated. The others' add up to 1, or 0 for a blank.
        """
        return self._scores(X)[2]

    def explain(self, X: Sequence[Source], always: bool = False) -> list[dict[str, Any]]:
        """Also the deciding "concepts": their classes, words, and the points that carry those."""
        described, counts, scores, held = self._scores(X)
        records = []
        for row, symbols, (why, deciding) in zip(
            scores, held, self._reasons(described, counts, scores), strict=True
        ):
            record: dict[str, Any] = self._verdict(row) | {"concepts": []}
            if not row.any():
                sheet = f"a whole sheet with {symbols} symbols or more: use signsym find"
                record |= {"label": None, "scores": {}, "why": sheet if symbols else BLANK}
            elif not (always or self.accepted(row)):
                record |= {"label": None, "why": f"none of these; nearest is {record['label']}"}
            else:
                record |= why | ({"diagram": diagram_of(deciding)} if deciding else {})
            records.append(record)
        return records

    @classmethod
    def restore(cls, stored: Stored, path: Path, allow: Iterable[str] = ()) -> Self:
        if stored.header["format"] == 1:
            try:
                stored.header["params"]["surf"] |= FORMAT_1
            except (LookupError, TypeError) as error:
                raise damaged(path) from error
        return super().restore(stored, path, allow)

    def _prepare(self, dictionary: Array) -> None:
        """Set up a classifier, not yet fitted, for the words of a dictionary."""
        params = self.params
        name, discretiser = params.recogniser.classifier, params.recogniser.discretiser
        features: Features = "counts" if len(dictionary) else "numbers"
        self.dictionary_ = dictionary
        self.classifier_ = (
            classifier(name, params, features)
            if discretiser == "none"
            else make_pipeline(Discretiser(discretiser), classifier(name, params, "bins"))
        )
        posed = dictionary.ndim == 3 and len(dictionary) > 1 and params.surf.direction
        self.unheard_ = len(POSED) * dictionary.shape[1] if posed else 0
        if isinstance(self.classifier_, ConceptClassifier):
            self.classifier_.posed, self.unheard_ = self.unheard_ // len(POSED), 0

    def _heard(self, counts: Array) -> Array:
        """The words of pose would keep any other classifier from knowing a turned symbol."""
        return counts[:, : counts.shape[1] - self.unheard_]

    def _count_strangers(self) -> Array | None:
        settings = self.params.recogniser
        if not settings.strangers:
            return None
        found = _described_strangers(settings.strangers, settings.descriptor, self.params.surf)
        return self.count_words([*found, *self.background_], self.dictionary_)

    def _with_copies(self, job: tuple[Source, int]) -> tuple[str, list[Array]]:
        ink = find_ink(load_image(job[0], LARGEST))
        family = (ink, *self.copies(ink, job[1])) if ink.any() else ()
        return digest(ink), [self.describe(self.normalise(page)).descriptors for page in family]

    def _scores(self, X: Sequence[Source]) -> tuple[Sequence[Described], Array, Array, Array]:
        """Also how many symbols each drawing holds, if it is a whole sheet."""
        check_is_fitted(self)
        images = list(X)
        found = each(self.variant()._in_place, images, "describing", size=128)
        described, counts, scores = self._judge(list(found))
        held = np.zeros(len(images), int)
        for i in np.flatnonzero((scores.max(axis=1) < SURE) & (self.finder_ is not None)):
            if may_be_sheet(images[i]):
                held[i] = len(self._find(images[i], THRESHOLD, "strokes")["symbols"])
        held *= held >= SEVERAL
        return described, counts, scores * (held == 0)[:, None], held

    def _judge(
        self, found: list[tuple[Described, bool]]
    ) -> tuple[Sequence[Described], Array, Array]:
        described, inked = zip(*found, strict=True)
        counts = self.count_words([d.descriptors for d in described], self.dictionary_)
        return described, counts, self.word_scores(counts) * np.array(inked)[:, None]

    def _reasons(
        self, described: Sequence[Described], counts: Array, scores: Array
    ) -> Iterator[tuple[dict[str, Any], list[Evidence]]]:
        """For each drawing's likeliest class: why, and the concepts that decided."""
        evidence: list[Any] = [[]] * len(counts)
        if isinstance(self.classifier_, ConceptClassifier | LatticeClassifier):
            evidence = self.classifier_.explain(self._heard(counts))
            dictionary = Dictionary(self.dictionary_, self.params.dictionary.soft)
        plain = {"why": f"by the classifier {self.params.recogniser.classifier}"}
        labels = self.classes_[scores.argmax(axis=1)].tolist()
        for (descriptors, points), found, label in zip(described, evidence, labels, strict=True):
            if points is not None and len(points) and (deciding := deciding_concepts(found, label)):
                yield reasons(deciding, dictionary.words(descriptors), points), deciding
            else:
                yield plain, []

    def _find(self, source: Source, least: float, engine: str = "") -> dict[str, Any]:
        learnt, params = self.finder_ or {}, self.params
        proposer = finder(params.but(finder={"engine": engine or params.finder.engine}))
        search = Search(
            proposer(learnt, len(self.classes_)), self.classes_.tolist(), learnt["sizes"]
        )
        return search.run(load_paper(source), self._confirm, least)

    def _confirm(self, crops: list[Array]) -> tuple[Array, list[str]]:
        chances, whys, describe = [], [], self.variant()._in_place
        for start in range(0, len(crops), BATCH):
            found = self._judge(in_threads(describe, crops[start : start + BATCH], len(crops) > 8))
            chances.append(found[2])
            whys += [why["why"] for why, _ in self._reasons(*found)]
        return np.vstack(chances), whys

    def _in_place(self, source: Source) -> tuple[Described, bool]:
        """Descriptors, with their points in pixels of the upright original; and if it has ink."""
        ink = find_ink(load_image(source, LARGEST))
        settings = self.params.surf
        symbol, move = normalise_and_map(ink, settings.clean, settings.own_pen)
        descriptors, points = self.describe(symbol)
        if points is not None:
            scale = longer_side(source) / max(ink.shape) / move[0, 0]
            points = np.rint((points - move[:2, 2]) * scale).astype(int)
        return Described(descriptors, points), bool(symbol.any())

    def _arrays(self) -> dict[str, Array]:
        check_is_fitted(self)
        finding = {FINDER + name: array for name, array in (self.finder_ or {}).items()}
        return {"dictionary": self.dictionary_, **self.learnt_, **finding}

    def _restore(self, stored: Stored) -> None:
        learnt, classes = dict(stored.arrays), np.array(stored.header["classes"])
        dictionary = learnt.pop("dictionary")
        finding = [name for name in learnt if name.startswith(FINDER)]
        if finding:
            self.finder_ = {name.removeprefix(FINDER): learnt.pop(name) for name in finding}
            finder(self.params)(self.finder_, len(classes))  # arrays that do not fit fail here
        if "counts" in learnt:
            labels = classes[learnt["labels"]]
            self.fit_words(dictionary, learnt["counts"], labels, np.arange(len(labels)))
            return
        self._prepare(dictionary)
        self.classes_, self.learnt_ = classes, learnt
        self.classifier_.restore(learnt, classes, dictionary.size // dictionary.shape[-1])


@lru_cache(1)  # they are the same for every fold
def _described_strangers(count: int, name: str, surf: SurfSettings) -> list[Array]:
    model = SymbolClassifier(settings=Params(surf=surf).but(recogniser={"descriptor": name}))
    return [model.describe(model.normalise(ink)).descriptors for ink in training_strangers(count)]


def _blank_error(images: Sequence[Source], blank: list[int]) -> ImageError:
    names = [ImageError(images[i], "").args[0] or f"image {i}" for i in blank]
    if len(blank) == 1:
        return ImageError(names[0], "the image is blank: remove it")
    return ImageError(", ".join(names), "the images are blank: remove them")
