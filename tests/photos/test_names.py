"""Names, calibration and strangers, on evidence whose right answer is known."""

import numpy as np
import pytest
from scipy.special import softmax
from skimage import data as photographs
from sklearn.linear_model import LogisticRegression

from signsym import InputError, PhotoClassifier
from signsym.learning.folds import consecutive_folds
from signsym.photos.names import Names
from signsym.photos.strangers import fit_bar, is_stranger
from signsym.photos.weighing import fit_weights
from tests.helpers import refusal, sign


def drawn(evidence, rng):
    chances = softmax(evidence, axis=1)
    return np.array([rng.multinomial(1, row) for row in chances]).astype(bool)


def test_with_two_classes_the_weight_is_a_logistic_regressions():
    rng = np.random.default_rng(0)
    margins = rng.normal(size=(3000, 2))
    truth = drawn(2 * margins, rng)
    peer = LogisticRegression(C=1e6, fit_intercept=False).fit(np.diff(margins), truth[:, 1])
    assert fit_weights({"margin": margins}, truth) == {
        "margin": pytest.approx(peer.coef_[0, 0], rel=0.02)
    }


def test_names_get_their_true_weight_and_those_that_mean_nothing_get_none():
    rng = np.random.default_rng(0)
    margins, look, noise = rng.normal(0, [[[1]], [[0.02]], [[0.02]]], (3, 2000, 5))
    truth = drawn(margins + 60 * look, rng)
    found = fit_weights({"margin": margins, "look": look}, truth)
    assert found == pytest.approx({"margin": 1, "look": 60}, rel=0.1)
    assert fit_weights({"margin": margins, "look": noise}, truth).get("look", 0) < 4


def test_a_name_is_spelt_by_neighbouring_words_too():
    names = Names(["red bull", "pet shop", ""], None)
    assert names.spelling("drink REDBULL now") == pytest.approx([1, 0, 0], abs=0.01)
    assert names.spelling("PET SH0P")[1] > 0.3 and names.spelling("") == [0, 0, 0]


@pytest.mark.parametrize("count", [6, 500])
def test_few_of_the_classes_own_photographs_are_refused_however_few_it_saw(count):
    rng = np.random.default_rng(0)
    bars = [fit_bar(rng.normal(1, 0.1, (count, 2))) for _ in range(50)]
    own, far = rng.normal(1, 0.1, (1000, 2)), rng.normal(0.3, 0.1, (1000, 2))
    assert np.mean([is_stranger(own, bar) for bar in bars]) < 0.03
    assert np.mean([is_stranger(far, bar) for bar in bars]) > 0.9


def test_a_stranger_gets_no_label_and_the_reason_names_words_and_photographs():
    words = ["BAKERY", "MOTEL"] * 6
    rng = np.random.default_rng(0)
    images = [np.roll(sign(word), rng.integers(-170, 170, 2) // (1, 2), (0, 1)) for word in words]
    model = PhotoClassifier("smoke").fit(images, words)
    known, strange = model.explain([sign("MOTEL"), photographs.grass()])
    assert (known["label"], known["words"]) == ("MOTEL", ["MOTEL"])
    assert {int(title.split()[1]) % 2 for title in known["nearest"]} == {0}
    assert strange["label"] is None and sum(strange["scores"].values()) == pytest.approx(
        1, abs=1e-3
    )
    assert model.predict([photographs.grass()], always=True)[0] in words


def test_names_alone_need_a_model_that_knows_words(tmp_path):
    command = "train", "photos", "-o", tmp_path / "m"
    assert "--profile best" in refusal(*command, "--classes", "bakery,barber shop")
    assert "two --classes" in refusal(*command, "--classes", "bakery, Bakery")
    with pytest.raises(InputError, match="'c01' says nothing"):
        PhotoClassifier().fit(classes=["c01", "c02"])


def test_consecutive_folds_keep_duplicates_together():
    labels, groups = np.repeat(["a", "b"], 6), np.array([0, 1, 2, 3, 4, 0, 5, 6, 7, 8, 9, 10])
    assert consecutive_folds(labels, groups, 3).tolist() == [0, 0, 1, 1, 2, 0, 0, 0, 1, 1, 2, 2]
