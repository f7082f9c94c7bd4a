"""Con-Text's section 4.2, composed of its steps: visual words and the text read, fused."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from scipy import sparse
from scipy.special import softmax
from sklearn.utils.validation import check_is_fitted

from signsym.base import Array, InputError
from signsym.config.photos import require_few_enough
from signsym.io.images import Source
from signsym.io.modelfile import Stored
from signsym.learning.estimator import ImageClassifier, TrainingSet, checked_labels
from signsym.learning.vocabulary import sample_rows
from signsym.photos import reasons, storage
from signsym.photos.bigrams import bag_of_bigrams
from signsym.photos.duplicates import group_files
from signsym.photos.features import feature
from signsym.photos.fusion import Compared, Fusion, fit_fusion
from signsym.photos.kernels import stack, text_kernel, visual_kernel
from signsym.photos.names import LEAD, MOST_WORDS, THINGS, WEIGHTS, Names, gist, spoken
from signsym.photos.strangers import is_stranger
from signsym.photos.svm import fuse
from signsym.photos.weighing import log_chances
from signsym.runtime.parallel import in_batches
from signsym.text.reader import TextReader
from signsym.text.seeds import SeedModel

MOST_IMAGES = 1000  # that a vocabulary is learnt from


class Sample(NamedTuple):
    """A photograph after the steps that learn nothing."""

    image: Source
    text: str
    meaning: Array | None
    look: Array | None  # unless it needs a vocabulary


class Seen(NamedTuple):
    """A row for each of some photographs."""

    looks: Any  # None where there are only transcripts
    bags: Any
    texts: Sequence[str]
    meanings: Array | None


class PhotoClassifier(ImageClassifier):
    """Tell photographs apart by how they look and by what is written in them.

    S. Karaoglu, J. van Gemert, T. Gevers, "Con-Text", ACM Multimedia 2013, section 4.2. The steps
    are `read`, `count_bigrams`, `understand`, `learn_vocabulary`, `describe`, `name_classes`,
    `remember`, `compare`, `fit_compared`, `scores` and `strange`.

    Parameters
    ----------
    profile : a profile's name, such as "best", or its YAML file; or several.
    settings : changes to params.yaml's sections, such as {"vocabulary": {"words": 1000}}.

    Examples
    --------
    >>> from skimage.data import chelsea, coffee
    >>> images = [chelsea(), chelsea()[50:], coffee(), coffee()[50:]]
    >>> model = PhotoClassifier("smoke").fit(images, ["cat", "cat", "cup", "cup"])
    >>> model.predict([coffee()[:, 40:]]).tolist()
    ['cup']
    """

    kind = "photos"
    sections = (
        *TextReader.sections,
        "look",
        "sift",
        "vocabulary",
        "embedding",
        "names",
        "bigrams",
        "svm",
    )
    seeds: SeedModel | None = None  # the package's, unless a study or a model file gives others
    fusion_: Fusion | None = None  # a model of names alone has none
    titles_: Sequence[str] = ()  # of the training photographs

    def require(self) -> dict[str, str]:
        return self._reader().require() | feature(self.params).require()

    # The steps, which the pipeline's stages run one at a time.

    def read(self, images: Sequence[Source]) -> list[str]:
        return [" ".join(word.text for word in words) for words in self._reader().read(images)]

    def count_bigrams(self, texts: Sequence[str]) -> sparse.csr_array:
        return bag_of_bigrams(texts, self.params.bigrams)

    def understand(self, texts: Sequence[str]) -> Array | None:
        """What each text means, if the classes' names count and the look knows words."""
        return (
            feature(self.params).understand(list(map(gist, texts)))
            if self.params.names.use
            else None
        )

    def vocabulary_sample(self, rows: Array) -> Array:
        """Those of the training images that the vocabulary is learnt from."""
        return sample_rows(rows, MOST_IMAGES, self.params.vocabulary.seed)

    def learn_vocabulary(self, images: Sequence[Source]) -> Array:
        return feature(self.params).learn(images)

    def describe(self, images: Sequence[Source], *vocabularies: Array) -> Iterator[list[Array]]:
        """Each image's look, under each vocabulary."""
        work = partial(feature(self.params).describe, vocabularies=vocabularies)
        return in_batches(work, images, "describing")

    def name_classes(self, classes: Array) -> Self:
        said = spoken(classes.tolist()) if self.params.names.use else [""] * len(classes)
        vectors = feature(self.params).understand([*said, *THINGS]) if any(said) else None
        self.classes_, self.names_ = classes, Names(said, vectors)
        return self

    def remember(self, vocabulary: Array, looks: Any, bags: Any) -> Self:
        """Keep the training images' features, since kernels compare with them."""
        self.vocabulary_, self.looks_, self.bags_ = vocabulary, looks, bags
        return self

    def compare(self, seen: Seen) -> Compared:
        """Its kernels with the training images, which may be the same, and its names' hints."""
        kernels = {}
        if self.bags_ is not None:
            new = Seen(None, None, (), None) if seen.bags is self.bags_ else seen
            if self.looks_ is not None:
                kernels["visual"] = visual_kernel(self.looks_, new.looks)
            kernels["text"] = text_kernel(self.bags_, new.bags, self.params.bigrams.ngrams)
        hints = self.names_.hints(seen.looks, seen.texts, seen.meanings)
        lead = None if seen.looks is None else self.names_.lead(seen.looks)
        return Compared(kernels, hints, lead, self.names_.vouched(seen.meanings))

    def fit_compared(self, among: Compared, truth: Array, groups: Array) -> Self:
        """An SVM for each class, and the weights. `truth` is bool (images, classes)."""
        self.fusion_ = fit_fusion(among, truth, groups, self.params.svm)
        return self

    def scores(self, compared: Compared) -> Array:
        """What ranks the photographs for each class. Their softmax is the classes' probability."""
        return self.fusion_.scores(compared) if self.fusion_ else log_chances(compared.hints)

    def strange(self, compared: Compared) -> Array:
        """Unlike the training photographs, and unlike the classes' names."""
        strange = np.ones(len(self.scores(compared)), bool)
        if self.fusion_ and (self.fusion_.bar.any() or compared.lead is None):
            strange &= is_stranger(self.fusion_.familiarity(compared), self.fusion_.bar)
        if compared.lead is not None:
            strange &= compared.lead < LEAD
        return strange if compared.vouched is None else strange & ~compared.vouched

    # Their composition.

    def fit(self, X: Sequence[Source] = (), y: Any = (), classes: Sequence[str] = ()) -> Self:
        """Learn from photographs with a label each, from the names of `classes`, or from both.

        A class without photographs needs the best profile.
        """
        return self.fit_samples(self.prepare(X, y, classes))

    def prepare(self, X: Sequence[Source], y: Any, classes: Sequence[str] = ()) -> TrainingSet:
        labels = np.array(list(y))
        everything = checked_labels([*X, *classes], [*labels.tolist(), *classes])
        self.require()
        self.name_classes(np.unique(everything))
        for name, said in zip(self.classes_.tolist(), self.names_.spoken, strict=True):
            if name in labels.tolist():
                continue
            if not spoken([name, ""])[0] or (any(self.names_.spoken) and not said):
                raise InputError(f"the name {name!r} says nothing: use words, or add photographs")
            if self.names_.vectors is None or not self.params.svm.compete:
                raise InputError(f"{name!r} has no photographs: add some, or use --profile best")
        return self.training_set(list(X), labels)

    def training_set(self, images: Sequence[Source], labels: Array) -> TrainingSet:
        require_few_enough(len(images))
        groups = group_files(images) if images else np.empty(0, int)
        return TrainingSet(self._samples(images), labels, groups, np.ones(len(labels), bool))

    def fit_samples(self, training: TrainingSet) -> Self:
        """After `prepare`, which has named the classes."""
        images = [sample.image for sample in training.samples]
        self.titles_ = [reasons.title_of(image, number) for number, image in enumerate(images)]
        self.fusion_ = None
        if not images:
            return self.remember(np.empty(0), None, None)
        chosen = self.vocabulary_sample(np.arange(len(images)))
        vocabulary = self.learn_vocabulary([images[i] for i in chosen])
        seen = self._seen(training.samples, vocabulary)
        among = self.remember(vocabulary, seen.looks, seen.bags).compare(seen)
        truth = training.labels[:, None] == self.classes_
        return self.fit_compared(among, truth, training.groups)

    def sample_scores(self, samples: Sequence[Sample]) -> Array:
        return softmax(self.scores(self.compare(self._seen(samples, self.vocabulary_))), axis=1)

    def predict(self, X: Sequence[Source], always: bool = False) -> Array:
        """Each photograph's class, or None if it is of none of them and not `always`.

        An array that holds a None is one of objects.
        """
        compared = self._compared(X)[1]
        labels, strange = (
            self.classes_[self.scores(compared).argmax(axis=1)],
            self.strange(compared),
        )
        return labels if always or not strange.any() else np.where(strange, np.array(None), labels)

    def predict_proba(self, X: Sequence[Source]) -> Array:
        """Each class's probability, given that it is one of them: shape (photographs, classes)."""
        return softmax(self.scores(self._compared(X)[1]), axis=1)

    def explain(self, X: Sequence[Source], always: bool = False) -> list[dict[str, Any]]:
        """Also the "text" read, the "words" of it that counted, and the "nearest" photographs."""
        texts, compared = self._compared(X)
        chances, strange, records = (
            softmax(self.scores(compared), axis=1),
            self.strange(compared),
            [],
        )
        for i, (text, row) in enumerate(zip(texts, chances, strict=True)):
            words, nearest = (
                self._words(text, compared, i, int(row.argmax())),
                self._nearest(compared, i),
            )
            record = self._verdict(row) | {"why": reasons.why(text, words, nearest)}
            if strange[i] and not always:
                record |= {"label": None, "why": f"none of these; nearest is {record['label']}"}
            records.append(record | {"text": text, "words": words, "nearest": nearest})
        return records

    @classmethod
    def restore(cls, stored: Stored, path: Path, allow: Iterable[str] = ()) -> Self:
        if stored.header["format"] == 1:  # it knew one normalisation of colours
            with suppress(LookupError, TypeError):
                stored.header["params"]["embedding"]["colours"] = "imagenet"
        return super().restore(stored, path, allow)

    def save(self, path: str | Path) -> None:
        """Write one file. It names the hub model's revision, which its vectors are from."""
        pinned = copy(self)
        revision = feature(self.params).require().get("embedding", "")
        pinned.settings = self.params.but(embedding={"revision": revision})
        super(PhotoClassifier, pinned).save(path)

    def _samples(self, images: Sequence[Source]) -> list[Sample]:
        if not images:
            return []
        texts = self.read(images)
        meanings: Any = self.understand(texts)
        looks: Any = [None] * len(images)
        if not feature(self.params).learns:
            looks = [look for (look,) in self.describe(images, np.empty(0))]
        return list(
            map(
                Sample, images, texts, [None] * len(images) if meanings is None else meanings, looks
            )
        )

    def _seen(self, samples: Sequence[Sample], vocabulary: Array) -> Seen:
        images, texts, meanings, known = zip(*samples, strict=True)
        looks = (
            known if known[0] is not None else (row for (row,) in self.describe(images, vocabulary))
        )
        meant = None if meanings[0] is None else np.array(meanings)
        return Seen(stack(looks), self.count_bigrams(texts), texts, meant)

    def _compared(self, X: Sequence[Source]) -> tuple[Sequence[str], Compared]:
        check_is_fitted(self)
        self.require()
        seen = self._seen(self._samples(list(X)), self.vocabulary_)
        return seen.texts, self.compare(seen)

    def _words(self, text: str, compared: Compared, row: int, label: int) -> list[str]:
        words = list(dict.fromkeys(text.split()))[:MOST_WORDS]
        if not words:
            return []
        weights = self.fusion_.weights if self.fusion_ else {k: v[0] for k, v in WEIGHTS.items()}
        says = np.zeros((len(words), len(self.classes_)))
        says += weights.get("spelling", 0) * self.names_.hints(None, words, None).get("spelling", 0)
        if self.fusion_:
            svms, bags = self.fusion_.svms, self.count_bigrams(words)
            margins = text_kernel(self.bags_, bags, self.params.bigrams.ngrams) @ svms.dual
            says += weights["margin"] * svms.choice.text_weight * margins
        if counted := reasons.counted_words(words, says, label):
            return counted
        meant = weights.get("meaning") and compared.hints["meaning"][row].argmax() == label
        return gist(text).split()[: reasons.WORDS] if meant else []

    def _nearest(self, compared: Compared, row: int) -> list[str]:
        if not (self.fusion_ and self.titles_):
            return []
        kernels = {name: kernel[row] for name, kernel in compared.kernels.items()}
        likeness = fuse(kernels, self.fusion_.svms.choice.text_weight)
        return [self.titles_[i] for i in np.argsort(-likeness, kind="stable")[: reasons.NEAREST]]

    def _reader(self) -> TextReader:
        return TextReader(settings=self.params).with_seeds(self.seeds or SeedModel.load())

    def _header(self) -> dict[str, Any]:
        weights = self.fusion_.weights if self.fusion_ else {}
        return super()._header() | {
            "spoken": self.names_.spoken,
            "weights": weights,
            "photographs": list(self.titles_),
        }

    def _arrays(self) -> dict[str, Array]:
        check_is_fitted(self)
        # The seed model goes along: a later release's would read other words than were learnt.
        arrays = self._reader().seeds.to_arrays() | {"vocabulary": self.vocabulary_}
        if self.names_.vectors is not None:
            arrays["names"] = self.names_.vectors
        if self.fusion_:
            arrays |= storage.packed(self.fusion_, self.looks_, self.bags_)
        return arrays

    def _restore(self, stored: Stored) -> None:
        header, arrays = stored.header, stored.arrays
        self.seeds, self.classes_ = SeedModel.from_arrays(arrays), np.array(header["classes"])
        self.names_ = Names(header.get("spoken", [""] * len(self.classes_)), arrays.get("names"))
        self.titles_, looks, bags = header.get("photographs", ()), None, None
        if "dual" in arrays or self.names_.vectors is None:
            self.fusion_, looks, bags = storage.unpacked(stored)
        self.remember(arrays["vocabulary"], looks, bags)
