"""The real networks, on signs painted here. `pip install ".[ocr]"` brings them."""

import sys
import tomllib
from importlib import metadata, util
from itertools import groupby, product
from pathlib import Path

import cv2
import matplotlib
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont
from shapely import Point

from signsym import InputError, TextReader, read_text
from signsym.runtime import environment
from signsym.text.ppocr.decoding import decode
from signsym.text.ppocr.fitting import fit_ribbon
from signsym.text.ppocr.networks import Frames
from tests.helpers import ROOT, run

heavy = pytest.mark.skipif(not util.find_spec("openvino"), reason="needs the ocr extra")
FONT = Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans-Bold.ttf")
PAPER, INK = (240, 235, 220), (20, 30, 70)
QUICK = {"reader": {"sides": [480]}}


def page(text, size=36, shape=(480, 320), turn=0):
    image = Image.new("RGB", shape, PAPER)
    font, middle = ImageFont.truetype(FONT, size), (shape[0] / 2, shape[1] / 2)
    ImageDraw.Draw(image).text(middle, text, INK, font, "mm", spacing=size / 3, align="center")
    return np.asarray(image.rotate(turn, Image.BICUBIC, fillcolor=PAPER))


def words(image, language="eng"):
    (found,) = TextReader("best", QUICK | {"ocr": {"language": language}}).read([image])
    return found


def said(image, language="eng"):
    return " ".join(word.text for word in words(image, language))


def test_reading_asks_for_its_own_extra_and_not_for_pytorch(monkeypatch):
    def absent(name):
        raise metadata.PackageNotFoundError(name)

    monkeypatch.setattr(metadata, "version", absent)
    with pytest.raises(InputError, match=r"ocr extra.*pip install .*rapidocr") as raised:
        read_text(page("OPEN"), "best")
    assert "torch" not in str(raised.value)
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert environment.OCR.replace('"', "").split() == extras["optional-dependencies"]["ocr"]


def test_the_beam_finds_the_text_whose_paths_sum_highest():
    letters, rng = ["", " ", "a", "b"], np.random.default_rng(0)
    for _ in range(20):
        probability = np.insert(rng.dirichlet([1, 1, 1], 4), 1, 0, axis=1)
        totals = {}
        for path in product([0, 2, 3], repeat=4):
            text = "".join(letters[i] for i, _ in groupby(path))
            totals[text] = totals.get(text, 0) + probability[range(4), path].prod()
        (token,) = decode(Frames(letters, probability), lambda word: 0)
        assert token.text == max(totals, key=totals.get)


def test_a_ribbon_follows_three_quarters_of_a_ring():
    y, x = np.mgrid[-80:80, -80:80]
    on = (abs(np.hypot(x, y) - 60) < 5) & ((x < 0) | (y < 0))
    ribbon = fit_ribbon(np.column_stack([x[on], y[on]]))
    assert np.hypot(*ribbon.middle.T) == pytest.approx(60, abs=1)
    assert (ribbon.length, ribbon.height) == pytest.approx((1.5 * np.pi * 60, 10), rel=0.05)


@heavy
def test_a_word_has_its_own_place_and_a_blank_has_none():
    image = page("BAKERY", 60)
    y, x = np.nonzero(image[..., 0] < 128)
    (word,) = words(image)
    assert word.text == "BAKERY" and word.confidence > 0.8
    assert word.box == pytest.approx((x.min(), y.min(), x.max(), y.max()), abs=14)
    assert words(np.zeros((9, 900), np.uint8)) == words(np.zeros((1, 1), np.uint8)) == []


@heavy
@pytest.mark.parametrize("turn", [5, -35, 60, 90, 140, 180, 270])
def test_lines_are_read_in_order_at_any_angle(turn):
    found = words(page("FRESH BREAD\nOPEN AT 6", shape=(400, 400), turn=turn))
    assert " ".join(word.text for word in found) == "FRESH BREAD OPEN AT 6"
    x, y = found[0].outline[1] - found[0].outline[0]
    assert (x - 1j * y) / np.hypot(x, y) == pytest.approx(np.exp(1j * np.radians(turn)), abs=0.2)


@heavy
@pytest.mark.parametrize("side", [1, -1])
def test_words_on_an_arc_are_unrolled_and_outlined(side):
    y, x = np.mgrid[-200:200, -200:200].astype(np.float32)
    along, across = 130 * np.arctan2(x, -side * y), side * (130 - np.hypot(x, y))
    flat = page("GOLDEN HARVEST", 40, (900, 400))
    found = words(cv2.remap(flat, along + 450, across + 200, cv2.INTER_LINEAR, borderValue=PAPER))
    assert {word.text for word in found} == {"GOLDEN", "HARVEST"}
    for word in found:
        assert 95 < word.shape.distance(Point(200, 200)) < 120


@heavy
@pytest.mark.parametrize(
    ("text", "size", "expected"),
    [
        ("H\nO\nT\nE\nL", 44, "HOTEL"),
        ("B\nA\nR", 60, "BAR"),
        ("4", 150, "4"),
        ("1", 90, "1"),
        ("TEA & CAKE 3 € 15 %", 32, "TEA & CAKE 3 € 15 %"),
        ("Only 12.50, today!", 32, "Only 12.50, today!"),
        ("XK47 ZQB", 40, "XK47 ZQB"),
    ],
)
def test_stacked_letters_marks_digits_and_codes(text, size, expected):
    assert said(page(text, size)) == expected


@heavy
def test_the_working_size_follows_small_print():
    image = np.full((1000, 2000, 3), PAPER, np.uint8)
    image[:320, :480] = page("SALE", 120)
    image[800:840, 1000:1300] = page("Closed on public holidays", 15, (300, 40))
    assert said(image) == "SALE Closed on public holidays"


@heavy
@pytest.mark.parametrize(
    ("language", "text"),
    [("rus", "СВЕЖИЙ ХЛЕБ"), ("rus+eng", "РЕСТОРАН\nCOFFEE"), ("deu", "Große Äpfel")],
)
def test_other_languages(language, text):
    try:
        TextReader("best", {"ocr": {"language": language}}).require()
    except InputError:
        assert language != "deu"
        pytest.skip("needs Tesseract's Russian")
    assert said(page(text), language) == text.replace("\n", " ")


@heavy
def test_an_unknown_language_is_refused_and_an_unknown_script_is_not_trusted():
    with pytest.raises(InputError, match="no language 'russian'"):
        words(page("OPEN"), "russian")
    assert all(word.confidence < 0.5 for word in words(page("לחם טרי היום")))


@heavy
def test_a_result_does_not_depend_on_what_was_read_before():
    images = [page("CORNER BAKERY", turn=20), page("Open 9 to 5", 24, (300, 200))]
    reader = TextReader("best", QUICK)
    assert reader.read_batch(images) == reader.read_batch(images[::-1])[::-1]


@heavy
def test_reading_imports_neither_pytorch_nor_telemetry():
    script = (
        "import sys, signsym, tests.helpers as h;"
        "print(signsym.read_text(h.sign(), 'best')[0].text,"
        "*(m for m in sys.modules if m.startswith(('torch', 'openvino_tele', 'onnxruntime'))))"
    )
    assert run(sys.executable, "-c", script, cwd=ROOT).stdout.split() == ["BAKERY"]


@pytest.mark.skipif(not util.find_spec("onnxruntime"), reason="needs the best extra")
def test_the_peer_cuts_its_lines_in_proportion():
    (found,) = TextReader(settings={"reader": {"engine": "rapidocr"}}).read([page("OLD BAKERY")])
    assert [word.text for word in found] == ["OLD", "BAKERY"]
    old, bakery = (word.box[2] - word.box[0] for word in found)
    assert bakery == pytest.approx(2 * old, abs=6)
