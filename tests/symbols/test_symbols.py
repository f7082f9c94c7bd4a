import numpy as np
import pytest
from mahotas.features import zernike_moments
from scipy.ndimage import distance_transform_edt
from skimage.transform import radon
from sklearn.utils.estimator_checks import parametrize_with_checks

from signsym.config.params import Params
from signsym.datasets.demo_symbols import SYMBOLS, draw_symbol
from signsym.symbols import degradation as protocol
from signsym.symbols.descriptors import descriptor
from signsym.symbols.discretisation import Discretiser, bin_log_cuts, entropy_cuts
from signsym.symbols.lattice_classifier import LatticeClassifier
from signsym.symbols.normalisation import normalise


def described(name, symbol):
    return descriptor(name)(symbol, Params()).descriptors


def page(name, degrees=0, scale=1):
    return protocol.draw(protocol.trace(draw_symbol(SYMBOLS[name]) < 128), degrees, scale)


def test_the_page_has_the_stated_size_and_pen():
    ink = page("lift")
    assert ink.shape == (512, 512)
    assert np.ptp(np.flatnonzero(ink.any(axis=0))) == pytest.approx(0.7 * 512, abs=3)
    assert ink[:100, 256].sum() == 5


@pytest.mark.parametrize("level", protocol.DEGRADATIONS)
def test_kanungos_probabilities(level):
    ink, (a0, a, b0, b, eta, _) = page("door"), protocol.DEGRADATIONS[level]
    d = distance_transform_edt(ink) + distance_transform_edt(~ink)
    expected = np.where(ink, a0 * np.exp(-a * d**2), b0 * np.exp(-b * d**2)) + eta
    model = protocol.DEGRADATIONS[level]._replace(closing=0)
    assert np.allclose(protocol.flip_chances(ink, model), expected, atol=1e-5)
    (noisy,) = protocol.degrade(ink, model, np.random.default_rng(0))
    assert (noisy != ink).sum() == pytest.approx(expected.clip(0, 1).sum(), rel=0.06)


def test_occlusion_takes_its_share():
    ink = page("cooker")
    assert protocol.occlude(ink, 0.3, np.random.default_rng(0)).sum() == pytest.approx(
        0.7 * ink.sum(), rel=0.01
    )


@pytest.mark.parametrize("level", protocol.DEGRADATIONS)
def test_cleaning_recovers_the_symbol(level):
    (noisy,) = protocol.degrade(
        page("lamp"), protocol.DEGRADATIONS[level], np.random.default_rng(0)
    )
    assert np.corrcoef(normalise(noisy).ravel(), normalise(page("lamp")).ravel())[0, 1] > 0.8


@pytest.mark.parametrize("name", ["radon", "fourier", "zernike"])
@pytest.mark.parametrize(
    ("degrees", "scale", "shift"), [(37, 1, 0), (90, 1, 0), (0, 0.5, 0), (0, 1, 40), (200, 0.6, 25)]
)
def test_signatures_bear_turning_scaling_and_shifting(name, degrees, scale, shift):
    known = {
        symbol: described(name, normalise(page(symbol)))
        for symbol in ("door", "diode", "bath", "earth")
    }
    new = described(name, normalise(np.roll(page("diode", degrees, scale), shift, axis=1)))
    distances = {symbol: np.linalg.norm(values - new) for symbol, values in known.items()}
    assert distances.pop("diode") < 0.5 * min(distances.values())


def test_sift_bears_turning():
    a, b, other = (
        described("sift", normalise(ink)).mean(axis=0)
        for ink in (page("diode"), page("diode", 50), page("bath"))
    )
    assert np.linalg.norm(a - b) < 0.5 * np.linalg.norm(a - other)


def test_zernike_matches_mahotas():
    symbol = normalise(page("transistor"))
    theirs = zernike_moments(symbol, 64, 12, cm=(63.5, 63.5))
    assert described("zernike", symbol) == pytest.approx(theirs[1:] / theirs[0], abs=1e-3)


@pytest.mark.filterwarnings("ignore:Radon transform")
def test_the_r_signature_matches_a_real_radon_transform():
    symbol = normalise(page("sofa", 20))
    spectrum = np.abs(
        np.fft.rfft((radon(symbol.astype(float), np.arange(0, 180, 2)) ** 2).sum(axis=0))
    )
    assert np.corrcoef(described("radon", symbol), spectrum[1:25])[0, 1] > 0.97


def test_discretisation_worked_by_hand():
    values = np.arange(30.0)
    assert entropy_cuts(values, np.eye(3, dtype=bool)[np.arange(30) // 10]).tolist() == [9.5, 19.5]
    assert entropy_cuts(values, np.eye(2, dtype=bool)[np.arange(30) % 2]).tolist() == []
    assert len(bin_log_cuts(values)) == 5  # 2 ln 30 = 6.8: six bins
    cutter = Discretiser(one_hot=True).fit(values[:, None], np.arange(30) // 10)
    assert cutter.transform(np.array([[-5], [12], [99]])).tolist() == np.eye(3, dtype=bool).tolist()


WORDS = np.array([[1, 1, 0, 0, 1], [1, 1, 0, 0, 0], [0, 1, 1, 0, 0], [0, 1, 1, 1, 0]])
NAMES = ["door", "door", "sink", "sink"]


@pytest.mark.parametrize(
    "options",
    [{}, {"rule": "walk"}, {"share_credit": True}, {"min_support": 2}, {"group_classes": True}],
)
def test_the_label_comes_from_real_concepts(options):
    classifier = LatticeClassifier(**options).fit(WORDS, NAMES)
    query = [[3, 1, 0, 0, 0]]
    deciding = max(classifier.explain(query)[0], key=lambda evidence: evidence.weight)
    assert classifier.predict(query).tolist() == ["door"]
    assert deciding.words.tolist() == [0, 1]  # the rarer first
    assert deciding.classes == {"door": 1 if "group_classes" in options else 2}


def test_pruning_leaves_no_small_concept_a_vote():
    evidence = LatticeClassifier(min_support=2).fit(WORDS, NAMES).explain(WORDS)
    assert min(sum(e.classes.values()) for row in evidence for e in row) == 2


def test_occurrences_tell_counts_apart():
    counts, names = [[1, 1], [4, 1]], ["few", "many"]
    assert (
        LatticeClassifier(occurrences=(1, 3)).fit(counts, names).predict(counts).tolist() == names
    )


@pytest.mark.parametrize("rule", ["vote", "walk"])
def test_thousands_of_symbols_whose_lattice_could_never_be_built(rule):
    rng = np.random.default_rng(0)
    labels, ideals = np.arange(4100) % 20, rng.random((20, 300)) < 0.25
    words = ideals[labels] ^ (rng.random((4100, 300)) < 0.1)
    assert (
        LatticeClassifier(rule).fit(words[:4000], labels[:4000]).score(words[4000:], labels[4000:])
        > 0.95
    )


@parametrize_with_checks([LatticeClassifier()])
def test_it_is_a_scikit_learn_estimator(estimator, check):
    check(estimator)
