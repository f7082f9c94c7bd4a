import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.utils.estimator_checks import parametrize_with_checks

from signsym.experiments.outcomes import calibration_error
from signsym.symbols.concept_classifier import ConceptClassifier
from signsym.symbols.concepts import _select
from signsym.symbols.lattice_classifier import LatticeClassifier


def noisy_words(count, classes=5, seed=0):
    rng = np.random.default_rng(seed)
    labels, ideals = np.arange(count) % classes, rng.random((classes, 200)) < 0.3
    return ideals[labels] ^ (rng.random((count, 200)) < 0.15), labels


def test_a_few_closed_sets_of_three_objects_or_more_classify():
    words, labels = noisy_words(700)
    fitted = ConceptClassifier(concepts=6, occurrences=(1,)).fit(words[:500], labels[:500])
    (layer,) = fitted.layers_
    assert len(layer.intents) == 30
    for intent, holders in zip(layer.intents, layer.holders, strict=True):
        extent = words[:500][words[:500, intent].all(axis=1)]
        assert len(extent) == holders.sum() >= 3
        assert np.array_equal(extent.all(axis=0), intent)
    assert fitted.score(words[500:], labels[500:]) == 1
    assert fitted.shared_weight(words[500:]) == pytest.approx(1)


def test_copies_of_one_drawing_do_not_count_as_shared():
    words, labels = noisy_words(100)
    fitted = ConceptClassifier(occurrences=(1,)).fit(words, labels, groups=labels)
    assert fitted.shared_weight(words).max() < 0.01


def test_selection_is_greedy_ridge_regression():
    rng = np.random.default_rng(0)
    X, Y, chosen = rng.random((40, 12)), rng.random((40, 3)), []

    def loss(columns):
        fit = Ridge(0.1, fit_intercept=False).fit(X[:, columns], Y)
        return ((fit.predict(X[:, columns]) - Y) ** 2).sum() + 0.1 * (fit.coef_**2).sum()

    for _ in range(5):
        chosen.append(min(set(range(12)) - set(chosen), key=lambda j: loss([*chosen, j])))
    assert _select(X.T @ X + 0.1 * np.eye(12), X.T @ Y, 5).tolist() == sorted(chosen)


def test_the_unsteered_walk_follows_the_words_alone():
    # The query has the one word that sets the sink apart, and three of the door's four.
    words, query = [[1, 1, 1, 1, 0], [0, 0, 0, 0, 1]], [[1, 1, 1, 0, 1]]
    for steer, label in ((True, "door"), (False, "sink")):
        walk = LatticeClassifier("walk", steer=steer).fit(words, ["door", "sink"])
        assert walk.predict(query).tolist() == [label]


def test_the_calibration_error_worked_by_hand():
    scores, right = np.array([1, 0.9, 0.25, 0.25]), np.array([True, False, True, False])
    assert calibration_error(scores, right) == pytest.approx(0.5 * 45 + 0.5 * 25)


@parametrize_with_checks([ConceptClassifier()])
def test_it_is_a_scikit_learn_estimator(estimator, check):
    check(estimator)
