import cv2
import numpy as np
import pytesseract
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from skimage import data as photographs
from skimage.morphology import reconstruction
from sklearn.ensemble import RandomForestClassifier

from signsym import read_text, remove_background
from signsym.base import InputError
from signsym.datasets.scenes import read_scenes
from signsym.experiments.context.scoring import count_matches, rates
from signsym.experiments.record import read_record
from signsym.text import cues, letters, objectness, tesseract
from signsym.text.background import residual
from signsym.text.forest import Forest, out_of_bag_errors
from signsym.text.reconstruction import reconstruct
from signsym.text.seeds import PACKAGED, SeedModel
from signsym.text.words import Word
from tests.helpers import ROOT, records, sign, signsym


@given(
    arrays(
        np.uint8, st.tuples(st.just(2), st.integers(1, 12), st.integers(1, 12)), fill=st.nothing()
    )
)
def test_reconstruction_matches_scikit_image(pair):
    marker, image = pair[0] * (pair[0] > 230), pair[1]
    assert np.array_equal(
        reconstruct(marker, image), reconstruction(np.minimum(marker, image), image)
    )


def test_reconstruction_follows_a_long_maze():
    image = (np.random.default_rng(0).random((200, 300)) < 0.45) * np.uint8(200)
    marker = np.zeros_like(image)
    marker[:, 0] = image[:, 0]
    assert np.array_equal(reconstruct(marker, image), reconstruction(marker, image))


def test_a_seed_on_a_stroke_erases_it_only_without_erosion():
    plane, seeds = np.full((9, 9), 10, np.uint8), np.zeros((9, 9), bool)
    plane[2:7, 4], seeds[4, 4] = 200, True
    assert residual(plane, seeds, erode=0).max() == 0
    assert residual(plane, seeds, erode=2)[4, 4] == 190


def test_curvature_of_a_parabola_is_even_and_of_a_ramp_is_nil():
    x = np.arange(64.0)
    row = np.where(x < 32, (x - 16) ** 2 * 0.7, 179.2 + 2 * (x - 32))
    curvature = cues.curvature(np.tile(np.rint(row), (16, 1)).astype(np.uint8))[8].astype(float)
    assert curvature[6:26].std() < 0.15 * curvature[6:26].mean()
    assert curvature[40:56].max() == 0


def test_colour_boosting_favours_a_rare_colour_edge_over_common_grey_ones():
    image = np.full((64, 200, 3), 100, np.uint8)
    image[:, :140][:, np.arange(140) // 10 % 2 == 0] = 160
    image[:, 170:] = (130, 85, 100)
    boosted = cues.colour_boosting(image)[32]
    assert boosted[165:175].max() > boosted[:140].max()


def test_the_boundary_prior_drops_what_touches_the_border():
    cue = np.zeros((12, 12), np.uint8)
    cue[0:5, 3], cue[7, 7] = 90, 50
    assert np.argwhere(cues.boundary_prior(cue)).tolist() == [[7, 7]]


def test_objectness_cues_worked_by_hand():
    labels = np.array([[0, 0, 1, 1]] * 4)
    # The second window cuts both superpixels in half: 1 - (4 + 4) / 8.
    assert objectness.straddling(labels, np.array([[0, 0, 2, 4], [1, 0, 3, 4]])).tolist() == [1, 0]
    image = np.full((20, 20, 3), 240, np.uint8)
    image[8:12, 8:12] = (200, 0, 0)
    assert objectness.colour_contrast(
        image, np.array([[8, 8, 12, 12], [0, 0, 3, 3]])
    ) == pytest.approx([1, 0])
    boxes = np.array([[0, 0, 10, 10], [0, 0, 10, 9], [0, 0, 10, 4]])
    assert objectness.suppress(boxes, np.arange(3), 0.5).tolist() == [0, 2]


def test_objectness_peaks_on_the_object():
    image = np.full((480, 640, 3), 150, np.uint8)
    cv2.circle(image, (480, 140), 60, (200, 30, 30), -1)
    heat = objectness.objectness(image, SeedModel.load().objectness, 100)
    assert heat[140 // 8, 480 // 8] > 0.7 > 0.2 > heat[400 // 8, 100 // 8]


def test_the_forest_votes_and_errs_as_scikit_learn_does():
    rng = np.random.default_rng(0)
    x, new = rng.integers(0, 256, (2, 701, 8), np.uint8)
    y = x[:, 0] + rng.normal(0, 60, len(x)) > x[:, 3]
    fitted = RandomForestClassifier(40, oob_score=True, random_state=0).fit(x, y)
    assert Forest.from_sklearn(fitted).text_probability(new) == pytest.approx(
        fitted.predict_proba(new)[:, 1]
    )
    assert out_of_bag_errors(fitted, x, y)[-1] == pytest.approx(100 * (1 - fitted.oob_score_))


def test_a_forest_that_points_outside_itself_is_refused():
    forest = SeedModel.load().forest
    nodes = forest.nodes.copy()
    nodes["left"][0] = len(nodes)
    with pytest.raises(InputError, match="damaged"):
        Forest(nodes, forest.roots)


def test_a_letter_on_a_surviving_sign_is_cut_at_its_own_outline():
    left = np.zeros((40, 60), np.uint8)
    left[5:35, 5:55], left[10:30, 20:24] = 100, 180
    found = letters.find_letters(left, 4)[:, : letters.STEP + 1].tolist()
    assert sorted(found) == [
        [5, 5, 55, 35, 1500, 160, 160 * 100],
        [20, 10, 24, 30, 80, 48, 48 * 80],
    ]


@pytest.mark.parametrize(
    ("ink", "paper"),
    [
        ((20, 20, 20), (235, 235, 235)),
        ((250, 250, 250), (30, 40, 90)),
        ((220, 60, 60), (40, 150, 68)),
    ],
    ids=["dark", "bright", "colour only"],
)
def test_both_polarities_and_pure_colour_are_read(ink, paper):
    (word,) = read_text(sign(ink=ink, paper=paper))
    y, x = np.nonzero(sign()[..., 0] < 128)
    assert word.text == "BAKERY"
    assert word.box == pytest.approx((x.min(), y.min(), x.max(), y.max()), abs=12)


def test_slanted_text_is_read():
    turned = cv2.warpAffine(
        sign(),
        cv2.getRotationMatrix2D((320, 240), 15, 1),
        (640, 480),
        borderMode=cv2.BORDER_REPLICATE,
    )
    assert [word.text for word in read_text(turned)] == ["BAKERY"]


def test_the_background_goes_and_the_strokes_stay():
    kept = (remove_background(sign()) != 128).any(axis=2)
    assert kept[sign()[..., 0] < 100].mean() > 0.95
    assert kept[:150].sum() == 0


def test_photographs_without_text_give_next_to_none():
    names = (
        "brick",
        "grass",
        "gravel",
        "chelsea",
        "coffee",
        "moon",
        "rocket",
        "coins",
        "camera",
        "checkerboard",
    )
    assert (
        sum(len(word.text) for name in names for word in read_text(getattr(photographs, name)()))
        <= 5
    )


def test_the_packaged_model_is_small():
    assert PACKAGED.stat().st_size <= 2_000_000


def test_the_packaged_model_is_within_a_point_of_the_full_forest(data):
    scenes = [scene for scene in read_scenes(data / "icdar03") if scene.split == "test"]
    read = records(signsym("read", "--json", *(data / "icdar03" / scene.key for scene in scenes)))
    counts = [
        count_matches([Word(**word) for word in record["words"]], scene.words)
        for record, scene in zip(read, scenes, strict=True)
    ]
    full = read_record(ROOT / "reports/real").numbers["reading"]["proposed"]
    for name in ("character rate", "character precision"):
        part, whole = rates(counts)[name]
        assert 100 * part.sum() / whole.sum() > full[name] - 1


def test_the_running_tesseract_reads_as_a_fresh_one_does_even_after_it_is_killed():
    pages = [sign(word)[170:300, :, 0] for word in ("BAKERY", "", "MOTEL")]
    theirs = [pytesseract.image_to_string(page, config="--psm 7").split() for page in pages]
    assert theirs[0] == ["BAKERY"]
    for _ in range(2):
        found = tesseract.recognise(pages, tesseract.LINE, "eng")
        assert [[word.text for word in words] for words in found][::2] == theirs[::2]
        tesseract.running(tesseract.LINE, "eng", False).stop()
