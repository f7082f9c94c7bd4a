"""Con-Text's section 4.2, composed of its steps: visual words and the text read, fused."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, Self

import numpy as np
from scipy import sparse
from scipy.special import softmax
from sklearn.utils.validation import check_is_fitted

from signsym.base import Array
from signsym.config.photos import require_few_enough
from signsym.io.images import Source
from signsym.io.modelfile import Stored
from signsym.learning.estimator import ImageClassifier, TrainingSet
from signsym.learning.vocabulary import sample_rows
from signsym.photos.bigrams import bag_of_bigrams
from signsym.photos.duplicates import group_files
from signsym.photos.features import feature
from signsym.photos.kernels import stack, text_kernel, visual_kernel
from signsym.photos.svm import Choice, Kernels, Svms, train_svms
from signsym.runtime.parallel import in_batches
from signsym.text.reader import TextReader
from signsym.text.seeds import SeedModel

MOST_IMAGES = 1000  # that a vocabulary is learnt from
SPARSE = ("data", "indices", "indptr", "shape")


class PhotoClassifier(ImageClassifier):
    """Tell photographs apart by how they look and by what is written in them.

    S. Karaoglu, J. van Gemert, T. Gevers, "Con-Text", ACM Multimedia 2013, section 4.2. The steps
    are `read`, `count_bigrams`, `learn_vocabulary`, `describe`, `remember`, `kernels` and
    `fit_kernels`.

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
    sections = (*TextReader.sections, "look", "sift", "vocabulary", "embedding", "bigrams", "svm")
    seeds: SeedModel | None = None  # the package's, unless a study or a model file gives others

    def require(self) -> dict[str, str]:
        return self._reader().require() | feature(self.params).require()

    # The steps, which the pipeline's stages run one at a time.

    def read(self, images: Sequence[Source]) -> list[str]:
        return [" ".join(word.text for word in words) for words in self._reader().read(images)]

    def count_bigrams(self, texts: Sequence[str]) -> sparse.csr_array:
        return bag_of_bigrams(texts, self.params.bigrams)

    def vocabulary_sample(self, rows: Array) -> Array:
        """Those of the training images that the vocabulary is learnt from."""
        return sample_rows(rows, MOST_IMAGES, self.params.vocabulary.seed)

    def learn_vocabulary(self, images: Sequence[Source]) -> Array:
        return feature(self.params).learn(images)

    def describe(self, images: Sequence[Source], *vocabularies: Array) -> Iterator[list[Array]]:
        """Each image's look, under each vocabulary."""
        work = partial(feature(self.params).describe, vocabularies=vocabularies)
        return in_batches(work, images, "describing")

    def remember(self, vocabulary: Array, looks: Any, bags: sparse.csr_array) -> Self:
        """Keep the training images' features, since kernels compare with them."""
        self.vocabulary_, self.looks_, self.bags_ = vocabulary, looks, bags
        return self

    def kernels(self, looks: Any = None, bags: Any = None) -> dict[str, Array]:
        """Between new images, by default the training ones, and the training ones."""
        text = {"text": text_kernel(self.bags_, bags, self.params.bigrams.ngrams)}
        return text if self.looks_ is None else {"visual": visual_kernel(self.looks_, looks)} | text

    def fit_kernels(self, kernels: Kernels, classes: Array, truth: Array, groups: Array) -> Self:
        """An SVM for each class, on the kernels' sum. `truth` is bool (images, classes)."""
        self.classes_, self.svms_ = classes, train_svms(kernels, truth, groups, self.params.svm)
        return self

    # Their composition.

    def training_set(self, images: Sequence[Source], labels: Array) -> TrainingSet:
        require_few_enough(len(images))
        self.require()
        groups = group_files(images)
        samples = list(zip(images, self.read(images), strict=True))
        return TrainingSet(samples, labels, groups, np.ones(len(labels), bool))

    def fit_samples(self, training: TrainingSet) -> Self:
        chosen = self.vocabulary_sample(np.arange(len(training.samples)))
        vocabulary = self.learn_vocabulary([training.samples[i][0] for i in chosen])
        self.remember(vocabulary, *self._features(training.samples, vocabulary))
        classes = np.unique(training.labels)
        truth = training.labels[:, None] == classes
        return self.fit_kernels(self.kernels(), classes, truth, training.groups)

    def sample_scores(self, samples: Sequence[tuple[Source, str]]) -> Array:
        kernels = self.kernels(*self._features(samples, self.vocabulary_))
        return softmax(self.svms_.scores(kernels), axis=1)

    def predict(self, X: Sequence[Source]) -> Array:
        """Each photograph's class."""
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]

    def predict_proba(self, X: Sequence[Source]) -> Array:
        """Scores that sum to 1, of shape (photographs, classes). They are not calibrated."""
        return self._scores(list(X))[0]

    def explain(self, X: Sequence[Source]) -> list[dict[str, Any]]:
        """For each photograph: its "label", each class's "scores", "why", and the "text" read."""
        return [
            self._verdict(scores)
            | {"why": f'read "{text}"' if text else "by its look; no text was read", "text": text}
            for scores, text in zip(*self._scores(list(X)), strict=True)
        ]

    def _scores(self, images: list[Source]) -> tuple[Array, list[str]]:
        check_is_fitted(self)
        self.require()
        texts = self.read(images)
        return self.sample_scores(list(zip(images, texts, strict=True))), texts

    def _features(self, samples: Sequence[tuple[Source, str]], words: Array) -> tuple[Any, Any]:
        images, texts = zip(*samples, strict=True)
        return stack(row for (row,) in self.describe(images, words)), self.count_bigrams(texts)

    def _reader(self) -> TextReader:
        return TextReader(settings=self.params).with_seeds(self.seeds or SeedModel.load())

    def _arrays(self) -> dict[str, Array]:
        check_is_fitted(self)
        # The seed model goes along: a later release's would read other words than were learnt.
        arrays = self._reader().seeds.to_arrays() | {"vocabulary": self.vocabulary_}
        arrays |= {name: np.asarray(value) for name, value in self.svms_._asdict().items()}
        for name, matrix in (("looks", self.looks_), ("bags", self.bags_)):
            if sparse.issparse(matrix):
                arrays |= {f"{name}.{part}": np.asarray(getattr(matrix, part)) for part in SPARSE}
            else:
                arrays[name] = matrix
        return arrays

    def _restore(self, stored: Stored) -> None:
        arrays = stored.arrays

        def matrix(name: str) -> Any:
            if name in arrays:
                return arrays[name]
            data, indices, ends, shape = (arrays[f"{name}.{part}"] for part in SPARSE)
            rows = sparse.csr_array((data, indices, ends), tuple(shape))
            rows.check_format()  # compiled code will trust these indices
            return rows

        self.seeds, self.classes_ = (
            SeedModel.from_arrays(arrays),
            np.array(stored.header["classes"]),
        )
        self.remember(arrays["vocabulary"], matrix("looks"), matrix("bags"))
        dual = arrays["dual"].reshape(self.bags_.shape[0], len(self.classes_))
        self.svms_ = Svms(dual, arrays["bias"], Choice(*arrays["choice"]))
