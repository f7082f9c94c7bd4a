import cv2
import numpy as np
import pytest
from scipy import sparse
from scipy.spatial.distance import cdist
from skimage import data as photographs
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import SVC

from signsym.config.photos import BigramSettings, SiftSettings, SvmSettings
from signsym.io.images import encode, load_image, resize
from signsym.learning.folds import assign_folds
from signsym.learning.vocabulary import WordIndex
from signsym.photos import kernels
from signsym.photos.bigrams import bag_of_bigrams
from signsym.photos.duplicates import group_duplicates, signature
from signsym.photos.features.pyramid import CELLS, pyramid
from signsym.photos.sift import dense_sift
from signsym.photos.svm import train_svms


@pytest.mark.parametrize("step", [6, 4])
def test_dense_sift_is_close_to_opencvs(step):
    image = photographs.camera()[50:350, 100:400]
    ours = dense_sift(image, SiftSettings(step=step))[4:-4, 4:-4]
    points = [
        cv2.KeyPoint((x + 4) * step + 9, (y + 4) * step + 9, 4, 0)
        for y, x in np.ndindex(ours.shape[:2])
    ]
    # OpenCV counts directions the other way round.
    theirs = (
        cv2.SIFT.create()
        .compute(image, points)[1]
        .reshape(-1, 16, 8)[..., -np.arange(8)]
        .reshape(-1, 128)
    )
    ours = ours.reshape(-1, 128).astype(float)
    assert np.median((ours * theirs).sum(axis=1) / 512**2) > 0.98


@pytest.mark.parametrize(("width", "words", "k"), [(16, 50, 3), (128, 700, 1), (64, 700, 4)])
def test_nearest_words_match_scipy(width, words, k):
    rng = np.random.default_rng(0)
    # Nearly flat, as real descriptors are, so that the sketches do rule words out.
    mixing = rng.normal(size=(width, width)) * 0.9 ** np.arange(width)[:, None]
    points, vocabulary = (rng.normal(size=(n, width)) @ mixing for n in (1500, words))
    expected = cdist(points, vocabulary).argsort(axis=1)[:, :k]
    assert np.array_equal(WordIndex(vocabulary).nearest(points, k), expected)


def test_of_equal_words_the_first_is_nearest_and_none_is_given_twice():
    index = WordIndex(np.array([[5, 5], [0, 0], [0, 0]]))
    assert index.nearest(np.array([[0, 0], [5, 5]]), 9).tolist() == [[1, 2, 0], [0, 1, 2]]
    assert index.nearest(np.empty((0, 2))).shape == (0, 1)


def test_the_pyramid_worked_by_hand():
    words = np.zeros((6, 6), int)
    words[:2, :3] = 1  # six points: in the top row of three, and the top left quarter
    ones = {
        int(b) % CELLS: round(float(share) * 3 * 36)
        for b, share in pyramid(words)
        if b // CELLS == 1
    }
    assert ones == {0: 6, 1: 6, 4: 6}
    assert pyramid(words)["share"].sum() == pytest.approx(1)


@pytest.mark.parametrize(("rows", "columns"), [(1100, 30), (70, 2 * kernels.TILE + 5), (3, 0)])
def test_the_intersection_kernel_matches_scipy(rows, columns):
    rng = np.random.default_rng(0)
    a, b = (rng.random((n, columns)) * (rng.random((n, columns)) < 0.2) for n in (rows, 9))

    def expected(x, y):
        return (x.sum(axis=1)[:, None] + y.sum(axis=1) - cdist(x, y, "cityblock")) / 2

    assert np.allclose(kernels.intersection_kernel(sparse.csr_array(a)), expected(a, a), atol=1e-5)
    # Reversed columns leave a sparse matrix's indices out of order.
    backwards = (sparse.csr_array(x)[:, np.arange(columns)[::-1]] for x in (b, a))
    assert np.allclose(kernels.intersection_kernel(*backwards), expected(b, a), atol=1e-5)


def test_the_bigram_kernel_worked_by_hand():
    bags = bag_of_bigrams(["Bake", "BAKERY!", ""], BigramSettings(edges=False))
    # ba, ak and ke are a third each of "bake" and a fifth each of "bakery".
    assert kernels.text_kernel(bags) == pytest.approx(
        np.array([[1, 0.6, 0], [0.6, 1, 0], [0, 0, 0]])
    )


def test_tfidf_matches_scikit_learn():
    texts = ["fresh bread daily", "barber shop", "bread shop shop"]
    theirs = TfidfVectorizer(
        analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True
    ).fit_transform(texts)
    ours = kernels.text_kernel(bag_of_bigrams(texts, BigramSettings(ngrams=True)), tfidf=True)
    assert ours == pytest.approx((theirs @ theirs.T).toarray(), abs=1e-5)


def test_the_svms_match_scikit_learn_and_tuning_shuns_a_useless_kernel():
    rng = np.random.default_rng(0)
    labels = np.arange(90) % 3
    useful = np.eye(3)[labels] + rng.normal(0, 0.3, (90, 3))
    noise = rng.normal(size=(90, 40))
    both = {"visual": useful @ useful.T, "text": noise @ noise.T}
    truth = labels[:, None] == np.arange(3)
    svms = train_svms(
        both, truth, np.arange(90), SvmSettings(text_weights=(1e-4, 10), compete=False)
    ).svms
    assert svms.choice.text_weight == 1e-4
    summed = both["visual"] + 1e-4 * both["text"]
    theirs = (
        SVC(C=svms.choice.cost, kernel="precomputed")
        .fit(summed, truth[:, 1])
        .decision_function(summed)
    )
    assert svms.margins(both)[:, 1] == pytest.approx(theirs)


def test_copies_are_grouped_and_stay_in_one_fold():
    cat = photographs.chelsea()
    images = [
        cat,
        load_image(encode(resize(cat // 2 + 60, 200), ".jpg")),
        photographs.coffee(),
        photographs.rocket(),
    ]
    assert group_duplicates(np.array([signature(image) for image in images])).tolist() == [
        0,
        0,
        1,
        2,
    ]
    labels, groups = np.arange(36) // 12, np.arange(36) // 2
    folds = assign_folds(labels, groups, 3)
    assert np.array_equal(folds[::2], folds[1::2])
    assert np.bincount(3 * labels + folds).tolist() == [4] * 9
