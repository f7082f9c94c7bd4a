import zipfile

import cv2
import numpy as np
import pandas as pd
import pytest

from signsym import SymbolClassifier, load_model
from signsym.datasets.demo_symbols import SYMBOLS, draw_symbol
from signsym.io.files import write_whole
from signsym.io.images import ImageError, encode
from signsym.symbols.explanation import with_evidence
from signsym.symbols.normalisation import find_ink

QUICK = {"recogniser": {"copies": 24, "strangers": 100}, "dictionary": {"words": 600}}
ARROW = draw_symbol("L 0 50 100 50; L 70 25 100 50 70 75")
DOOR = draw_symbol("L 5 95 5 5; A 5 95 90 90 -90 0")
LETTER = draw_symbol("L 25 0 25 100; C 50 75 25")
LEGEND = {
    "right": ARROW,
    "up": np.rot90(ARROW),
    "left": np.rot90(ARROW, 2),
    "down": np.rot90(ARROW, 3),
    "left-hand door": DOOR,
    "right-hand door": DOOR[:, ::-1],
    "b": LETTER,
    "d": LETTER[:, ::-1],
    "p": LETTER[::-1],
    "q": LETTER[::-1, ::-1],
    "hollow valve": draw_symbol("L 0 25 0 75 100 25 100 75 0 25"),
    "filled valve": draw_symbol("F 0 25 0 75 50 50; F 100 25 100 75 50 50"),
    "transistor": draw_symbol(SYMBOLS["transistor"]),
}


def turned(image, degrees, scale=0.7):
    move = cv2.getRotationMatrix2D((200, 200), degrees, scale)
    return cv2.warpAffine(np.ascontiguousarray(image), move, (400, 400), borderValue=255)


def tight(image):
    x, y, width, height = cv2.boundingRect(255 - image)
    return image[y : y + height, x : x + width]


@pytest.fixture(scope="module")
def model():
    images = pd.Series([np.ascontiguousarray(image) for image in LEGEND.values()], list(LEGEND))
    return SymbolClassifier(settings=QUICK).fit(images, pd.Series(list(LEGEND), list(LEGEND)))


@pytest.mark.parametrize("degrees", [-12, 9])
def test_twins_are_told_apart_by_direction_and_handedness(model, degrees):
    assert model.predict([turned(x, degrees) for x in LEGEND.values()]).tolist() == list(LEGEND)


@pytest.mark.parametrize("degrees", [45, 90, 200])
def test_the_same_model_bears_turns_where_they_make_no_other_class(model, degrees):
    names = ["left-hand door", "right-hand door", "filled valve", "transistor"]
    images = [turned(LEGEND[name], degrees) for name in names]
    assert model.predict([*images, images[-1][::-1]]).tolist() == [*names, "transistor"]


@pytest.mark.parametrize("side", [30, 100, 300])
def test_a_tight_crop_of_a_filled_symbol_is_not_its_hollow_twin(model, side):
    names = ["filled valve", "hollow valve"]
    size = side, side // 2
    crops = [cv2.resize(tight(LEGEND[name]), size, interpolation=cv2.INTER_AREA) for name in names]
    assert model.predict(crops).tolist() == names


@pytest.mark.parametrize("blur", [1, 5])
@pytest.mark.parametrize("side", [40, 200])
def test_ink_is_dark_in_a_tight_crop_and_light_on_a_dark_page(side, blur):
    disc = cv2.circle(np.full((side, side), 230, np.uint8), (side // 2,) * 2, side // 2, 20, -1)
    assert find_ink(cv2.blur(disc, (blur, blur))).mean() == pytest.approx(np.pi / 4, abs=0.05)
    page = 255 - cv2.blur(np.pad(disc, side // 4, constant_values=230), (blur, blur))
    assert find_ink(page).mean() == pytest.approx(np.pi / 9, abs=0.04)


def test_a_stranger_gets_no_label_unless_one_is_asked_for(model):
    word = cv2.putText(np.full((80, 320), 255, np.uint8), "KITCHEN", (10, 55), 0, 1.6, 0, 3)
    images = [word, draw_symbol(SYMBOLS["cooker"]), np.full((50, 50), 255, np.uint8)]
    assert model.predict(images).tolist() == [None] * 3
    assert model.predict_proba(images).sum(axis=1).max() < 0.5
    assert [r["why"].split(";")[0] for r in model.explain(images[:2])] == ["none of these"] * 2
    forced = model.predict(images, always=True).tolist()
    assert set(forced[:2]) <= set(LEGEND) and forced[2] is None
    assert [record["label"] for record in model.explain(images, always=True)] == forced


def test_an_explanation_names_shared_concepts_and_can_be_drawn(model):
    image = turned(LEGEND["transistor"], 30)
    (record,) = model.explain([image])
    assert len(record["concepts"]) == 3
    for concept in record["concepts"]:
        assert concept["classes"]["transistor"] >= 3 and concept["drawings"] == 1
        away = cv2.distanceTransform(np.uint8(image > 128), cv2.DIST_L2, 5)
        assert max(away[y, x] for x, y in concept["points"]) < 25
    assert record["diagram"]["nodes"][0]["above"] == [0, 1, 2]
    picture = with_evidence(image, record)
    for part in np.array_split(picture, 3, axis=1):  # the drawing, the patches, the diagram
        assert (part == (0, 114, 178)).all(axis=2).any()


def test_the_model_file_holds_concepts_and_gives_the_same_answers(model, tmp_path):
    model.save(tmp_path / "m")
    names = zipfile.ZipFile(tmp_path / "m").namelist()
    assert "intents 0.npy" in names and "counts.npy" not in names
    images = [turned(image, 5) for image in LEGEND.values()]
    assert load_model(tmp_path / "m").explain(images) == model.explain(images)


@pytest.mark.parametrize("rule", ["vote", "walk"])
def test_the_other_rules_are_saved_and_explained_too(rule, tmp_path):
    names = ["door", "lamp", "diode"]
    images = [draw_symbol(SYMBOLS[name]) for name in names]
    SymbolClassifier("smoke", {"lattice": {"rule": rule}}).fit(images, names).save(tmp_path / "m")
    records = load_model(tmp_path / "m").explain([np.rot90(image) for image in images])
    assert [record["label"] for record in records] == names
    assert all("words shared" in record["why"] for record in records)


def test_every_class_gets_its_copies_however_many_drawings_it_has():
    labels = np.repeat(["one", "two", "seven", "many"], [1, 2, 7, 200])
    counts = pd.Series(SymbolClassifier().copy_counts(labels)).groupby(labels)
    assert set(counts.sum()) == {60} and (counts.max() - counts.min()).max() == 1


def test_many_examples_of_one_class_do_not_crowd_out_a_single_drawing():
    single, common = (draw_symbol(SYMBOLS[name]) for name in ("ammeter", "motor"))
    examples = [turned(common, degrees, 0.5 + degrees / 900) for degrees in range(0, 360, 9)]
    model = SymbolClassifier("smoke").fit([single, *examples], ["A"] + ["M"] * len(examples))
    assert model.predict([turned(single, 70), turned(common, 70)]).tolist() == ["A", "M"]


def test_a_small_dot_is_a_symbol_and_all_blank_files_are_named(tmp_path):
    blank = np.full((256, 256), 255, np.uint8)
    dot, dust = blank.copy(), blank.copy()
    dot[100:103, 40:43] = dust[7, 9] = 0
    model = SymbolClassifier("smoke").fit([dot, ARROW], ["dot", "arrow"])
    assert model.predict([np.roll(dot, 90, axis=1)]).tolist() == ["dot"]
    files = [tmp_path / f"{name}.png" for name in ("dot", "blank", "arrow", "dust")]
    for file, image in zip(files, (dot, blank, ARROW, dust), strict=True):
        write_whole(file, encode(image))
    with pytest.raises(ImageError, match=r"blank.png, \S+dust.png: the images are blank"):
        SymbolClassifier("smoke").fit(files, list("aabb"))
