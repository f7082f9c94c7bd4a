"""Con-Text's classifier on a user's photographs: visual words and the text read, fused."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Self

import numpy as np
from scipy import sparse
from scipy.special import softmax
from sklearn.utils.validation import check_is_fitted

from signsym.base import Array
from signsym.config.photos import require_few_enough
from signsym.io.images import Source
from signsym.learning.estimator import ImageClassifier
from signsym.learning.vocabulary import WordIndex, sample_rows
from signsym.photos.bigrams import bag_of_bigrams
from signsym.photos.embedding import embed
from signsym.photos.kernels import text_kernel, visual_kernel
from signsym.photos.pyramid import MOST_IMAGES, describe, sift_vocabulary, stack
from signsym.photos.svm import Choice, Svms, train_svms
from signsym.runtime.environment import require_embedder, require_reader
from signsym.runtime.parallel import each, in_batches, workers
from signsym.text.reader import SeedModel, batch_size, transcribe


class PhotoClassifier(ImageClassifier):
    """Tell photographs apart by how they look and by what is written in them."""

    kind = "photos"
    sections = (
        "features",
        "background",
        "lines",
        "ocr",
        "reader",
        "sift",
        "vocabulary",
        "embedding",
        "bigrams",
        "svm",
    )

    def require(self) -> None:
        params = self.params
        require_reader(params.reader.engine, params.ocr.language)
        require_embedder(params.embedding.model)

    def fit(self, X: Sequence[Source], y: Any) -> Self:
        self.fit_and_validate(X, y, np.arange(len(X)), np.array([]))
        return self

    def fit_and_validate(self, X: Sequence[Source], y: Any, groups: Array, folds: Array) -> Array:
        """Fit on everything, and give each image's scores from a model that lacked its fold."""
        require_few_enough(len(X))
        labels, images, params = self._check_labels(X, y), list(X), self.params
        self.classes_, self.seeds_ = np.unique(labels), SeedModel.load()
        truth = labels[:, None] == self.classes_
        trains = [
            *(np.flatnonzero(folds != fold) for fold in np.unique(folds)),
            np.arange(len(images)),
        ]
        bags = bag_of_bigrams(self._read(images), params.bigrams)
        samples = [
            [images[i] for i in sample_rows(train, MOST_IMAGES, params.vocabulary.seed)]
            for train in trains
        ]
        learn = partial(sift_vocabulary, sift=params.sift, settings=params.vocabulary)
        vocabularies = (
            [np.empty(0)] * len(trains)
            if params.embedding.model
            else list(each(learn, samples, "vocabularies", size=1))
        )
        scores = np.zeros(truth.shape)
        for train, vocabulary, looks in zip(
            trains, vocabularies, self._look(images, vocabularies), strict=True
        ):
            self.vocabulary_, self.looks_, self.bags_ = vocabulary, looks[train], bags[train]
            self.svms_ = train_svms(self._kernels(), truth[train], groups[train], params.svm)
            if len(test := np.setdiff1d(trains[-1], train)):
                scores[test] = self.svms_.scores(self._kernels(looks[test], bags[test]))
        return scores

    def predict(self, X: Sequence[Source]) -> Array:
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]

    def predict_proba(self, X: Sequence[Source]) -> Array:
        """Scores that sum to 1. They are not calibrated probabilities."""
        return self._scores(list(X))[0]

    def explain(self, X: Sequence[Source]) -> list[dict[str, Any]]:
        return [
            self._verdict(scores)
            | {"why": f'read "{text}"' if text else "by its look; no text was read", "text": text}
            for scores, text in zip(*self._scores(list(X)), strict=True)
        ]

    def _scores(self, images: list[Source]) -> tuple[Array, list[str]]:
        check_is_fitted(self)
        texts, (looks,) = self._read(images), self._look(images, [self.vocabulary_])
        kernels = self._kernels(looks, bag_of_bigrams(texts, self.params.bigrams))
        return softmax(self.svms_.scores(kernels), axis=1), texts

    def _read(self, images: list[Source]) -> list[str]:
        self.require()
        read = partial(transcribe, model=self.seeds_, settings=self.params.reading())
        return list(in_batches(read, images, "reading", size=batch_size(len(images), workers())))

    def _look(self, images: list[Source], vocabularies: list[Array]) -> list[Any]:
        """The visual features under each vocabulary."""
        params = self.params
        if params.embedding.model:
            vectors = each(partial(embed, settings=params.embedding), images, "embedding")
            return [np.array(list(vectors))] * len(vocabularies)
        indexes = list(map(WordIndex, vocabularies))
        pyramids = each(
            partial(describe, vocabularies=indexes, sift=params.sift), images, "pyramids"
        )
        return list(map(stack, zip(*pyramids, strict=True)))

    def _kernels(self, looks: Any = None, bags: Any = None) -> dict[str, Array]:
        return {
            "visual": visual_kernel(self.looks_, looks),
            "text": text_kernel(self.bags_, bags, self.params.bigrams.ngrams),
        }

    def _arrays(self) -> dict[str, Array]:
        # The seed model goes along: a later release's would read other words than were learnt.
        arrays = self.seeds_.to_arrays() | {"vocabulary": self.vocabulary_}
        arrays |= {name: np.asarray(value) for name, value in self.svms_._asdict().items()}
        for name, matrix in (("looks", self.looks_), ("bags", self.bags_)):
            parts = ("data", "indices", "indptr", "shape")
            arrays |= (
                {f"{name}.{part}": np.asarray(getattr(matrix, part)) for part in parts}
                if sparse.issparse(matrix)
                else {name: matrix}
            )
        return arrays

    def _restore(self, arrays: dict[str, Array]) -> None:
        def matrix(name: str) -> sparse.csr_array:
            data, indices, ends, shape = (
                arrays[f"{name}.{part}"] for part in ("data", "indices", "indptr", "shape")
            )
            rows = sparse.csr_array((data, indices, ends), tuple(shape))
            rows.check_format()  # compiled code will trust these indices
            return rows

        self.seeds_ = SeedModel.from_arrays(arrays)
        self.vocabulary_, self.bags_ = arrays["vocabulary"], matrix("bags")
        self.looks_ = arrays["looks"] if self.params.embedding.model else matrix("looks")
        self.svms_ = Svms(
            arrays["dual"].reshape(self.bags_.shape[0], len(self.classes_)),
            arrays["bias"],
            Choice(*arrays["choice"]),
        )
