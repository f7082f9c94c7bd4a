"""Intervals against SciPy's and scikit-learn's numbers, and their coverage by simulation."""

import numpy as np
import pytest
from scipy import stats
from scipy.special import expit
from sklearn.metrics import average_precision_score

from signsym.experiments.comparison import changed_images, changes
from signsym.experiments.intervals import interval
from signsym.experiments.outcomes import Outcomes
from signsym.experiments.tables import read_tables, write_tables


def images(found, wanted=1, groups=None, repeat=0):
    names = [f"{i}.png" for i in range(len(found))]
    return Outcomes.of(names, names if groups is None else groups, found, wanted, repeat)


def repeated(values):
    return Outcomes.joined([Outcomes.plain(value, i) for i, value in enumerate(values)])


def test_the_map_of_any_subset_is_scikit_learns_with_ties():
    rng = np.random.default_rng(0)
    truth, scores, kept = (
        rng.random((60, 4)) < 0.3,
        rng.integers(0, 6, (60, 4)),
        rng.random((3, 60)) < 0.7,
    )
    expected = [100 * average_precision_score(truth[rows], scores[rows]) for rows in kept]
    assert images(scores, truth).by_repeat(kept)[:, 0] == pytest.approx(expected)


def test_repeats_alone_give_the_paired_t_interval():
    a, b = [310, 295, 340, 322], [300, 290, 321, 320]
    expected = stats.ttest_rel(a, b).confidence_interval()
    assert interval(repeated(a), repeated(b))[1:] == pytest.approx(expected)
    assert not interval(repeated([5])).bounded


def test_copies_are_left_out_together():
    found = np.arange(40) // 10 % 2
    apart, together = interval(images(found)), interval(images(found, groups=np.arange(40) // 10))
    assert 30 < apart.low < 40 and together.low == 0


def test_no_errors_are_not_certainty():
    assert 97 < interval(images(np.ones(100))).low < 99  # the rule of three gives 97


def characters(rng):
    """Scenes of very different lengths and hardness, of which B reads 3% more."""
    lengths, share = rng.geometric(1 / 25, 120), rng.beta(4, 1.2, 120) * 0.97
    return [images(rng.binomial(lengths, share + gain), lengths) for gain in (0, 0.03)], 3


def drawings(rng):
    """Copies of 16 drawings in 5 repeats. Each drawing and each seed suits a method by chance."""
    hardness, group = rng.normal(1.5, 1, 16), np.arange(320) // 20

    def method():
        suits = hardness + rng.normal(0, 0.5, 16)
        right = (rng.random(320) < expit(suits + rng.normal(0, 0.3))[group] for _ in range(5))
        return Outcomes.joined([images(found, 1, group, i) for i, found in enumerate(right)])

    return [method(), method()], 0


def rankings(rng):
    """Three folds of photographs of four classes, under two methods that are equally good."""
    truth = np.eye(4, dtype=bool)[np.arange(180) % 4]
    names, folds, shared = (
        np.arange(180).astype(str),
        np.arange(180) // 60,
        rng.normal(size=(180, 4)),
    )
    scores = (2 * truth + shared + rng.normal(size=(180, 4)) for _ in range(2))
    return [Outcomes(names, names, folds, found, truth) for found in scores], 0


@pytest.mark.parametrize("simulate", [characters, drawings, rankings])
def test_the_paired_interval_covers_the_true_difference_95_times_in_100(simulate):
    rng, covered = np.random.default_rng(0), []
    for _ in range(400):
        (a, b), difference = simulate(rng)
        found = interval(b, a)
        covered.append(found.low <= difference <= found.high)
    assert 0.93 <= np.mean(covered) <= 0.99


def test_better_worse_unclear_and_same():
    before = images(np.arange(200) < 150)
    after = {"up": 180, "down": 120, "little": 151, "none": 150}
    a = dict.fromkeys(after, before) | {"t.x.concepts": repeated([90, 91, 92])}
    b = {k: images(np.arange(200) < n) for k, n in after.items()} | {
        "t.x.concepts": repeated([50, 52, 51])
    }
    assert [c.verdict for c in changes(a, b)] == ["better", "worse", "unclear", "same", "better"]


def test_the_images_that_changed_most_come_first():
    a, b = images([10, 5, 0, 7], [10, 5, 40, 9]), images([9, 0, 30, 7], [10, 5, 40, 9])
    assert [found[1:] for found in changed_images("chars", a, b, 5)] == [
        ("2.png", 0, 75),
        ("1.png", 100, 0),
        ("0.png", 100, 90),
    ]


def test_outcomes_survive_a_file(tmp_path):
    cells = dict(
        zip("ab", (rankings(np.random.default_rng(0))[0][0], repeated([1, 2])), strict=True)
    )
    write_tables(tmp_path / "o.zip", {"t": {"é": cells}})
    assert all(
        cell.same(cells[name]) for name, cell in read_tables(tmp_path / "o.zip")["t"]["é"].items()
    )
