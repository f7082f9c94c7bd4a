"""The real PP-OCR DINOv2 and SigLIP 2, on a few images. `make setup-best` installs them."""

from importlib import util

import cv2
import numpy as np
import pytest
from skimage import data as photographs

from signsym import PhotoClassifier, SymbolClassifier, load_model
from signsym.config.photos import EmbeddingSettings
from signsym.datasets.demo_symbols import SYMBOLS, draw_symbol
from signsym.io.packs import read_json
from signsym.photos.features.embedding import embed
from tests.helpers import BIN, run, sign, signsym

heavy = pytest.mark.skipif(not util.find_spec("rapidocr"), reason="needs the best extra")


pytestmark = pytest.mark.xdist_group("best")


def test_the_best_symbols_need_no_extra_with_the_default_finder():
    names = list(SYMBOLS)[:3]
    model = SymbolClassifier(
        "best", {"dictionary": {"samples": 8000}, "finder": {"engine": "strokes"}}
    ).fit([draw_symbol(SYMBOLS[name]) for name in names], names)
    assert (
        model.predict([np.rot90(draw_symbol(SYMBOLS[name], 150)) for name in names]).tolist()
        == names
    )


@heavy
def test_dinov2_agrees_with_its_own_preprocessing():
    from transformers import AutoModel

    image = photographs.astronaut()[:224, 144:368]
    pixels = ((image / 255 - (0.485, 0.456, 0.406)) / (0.229, 0.224, 0.225)).transpose(2, 0, 1)
    theirs = (
        AutoModel.from_pretrained("facebook/dinov2-small")(
            pytest.importorskip("torch").tensor(pixels[None]).float()
        )
        .pooler_output[0]
        .detach()
        .numpy()
    )
    ours = embed(image, EmbeddingSettings(model="facebook/dinov2-small", side=224))
    assert ours @ theirs / np.linalg.norm(theirs) > 0.999


@heavy
def test_a_best_model_is_saved_and_opened(tmp_path):
    cat, cup = photographs.chelsea(), photographs.coffee()
    PhotoClassifier("best").fit([cat, cat[50:], cup, cup[50:]], ["cat", "cat", "cup", "cup"]).save(
        tmp_path / "m"
    )
    assert load_model(tmp_path / "m").predict([cup[:, ::-1], cat[:, ::-1]]).tolist() == [
        "cup",
        "cat",
    ]


@heavy
def test_names_alone_tell_looks_and_words_in_another_language_and_refuse_the_rest(tmp_path):
    PhotoClassifier("best").fit(classes=["cat", "bakery", "barber shop"]).save(tmp_path / "m")
    french = sign("PAIN")[::2, ::2].copy()
    french = cv2.putText(french, "boulangerie", (40, 200), cv2.FONT_HERSHEY_DUPLEX, 1, (0, 0, 0), 2)
    images = [photographs.chelsea(), french, photographs.rocket()]
    cat, bakery, rocket = load_model(tmp_path / "m").explain(images)
    assert [cat["label"], bakery["label"], rocket["label"]] == ["cat", "bakery", None]
    assert "boulangerie" in bakery["why"]


@heavy
def test_the_networks_learn_and_leave_no_seam_between_tiles(monkeypatch):
    from signsym.symbols.sheets import scanning
    from signsym.symbols.sheets.examples import drawn_example
    from signsym.symbols.sheets.hits import overlaps
    from signsym.symbols.sheets.lessons import train
    from signsym.symbols.sheets.net import trained_net

    drawings = [draw_symbol(SYMBOLS[name]) for name in ("lamp", "cooker")]
    net = trained_net(train(list(map(drawn_example, drawings, (0, 1))), [], 2, 120, 0), 2)
    ink, boxes = np.zeros((420, 420), np.uint8), []
    for row, column in np.ndindex(4, 4):
        x, y = 20 + 100 * column, 27 + 100 * row
        drawn = cv2.erode(drawings[column % 2], np.ones((12, 12), np.uint8))
        ink[y : y + 50, x : x + 50] = ~cv2.resize(drawn, (50, 50), interpolation=cv2.INTER_AREA)
        boxes.append((x + 2, y + 2, x + 48, y + 48))
    for tile in (768, 128):
        monkeypatch.setattr(scanning, "TILE", tile)
        hits = scanning.scan([net], ink)
        hits = hits.take(hits.scores > hits.scores.max() / 2)
        matched = overlaps(np.array(boxes)[:, None], hits.boxes) > 0.5
        assert matched.shape == (16, 16) and matched.sum(axis=1).tolist() == [1] * 16
        assert hits.labels[matched.argmax(axis=1)].tolist() == [0, 1] * 8


@heavy
def test_the_pipeline_reads_and_classifies_with_them(tmp_path):
    signsym("init", tmp_path, "--profile", "best", "--profile", "smoke")
    run(BIN / "dvc", "repro", "text_metrics", "photo_metrics", "sheet_metrics", cwd=tmp_path)
    readers = read_json(tmp_path / "metrics/text/table_2.json")["table_2"]
    assert list(readers) == ["rapidocr", "tesseract", "proposed"]
    assert readers["proposed"]["character rate"] > 90
    photos = read_json(tmp_path / "metrics/photos/metrics.json")
    assert (
        min(photos["fused"], photos["visual"]) > 75 and photos["text"] > 60
    )  # chance gives about 50
    assert read_json(tmp_path / "metrics/sheets/metrics.json")["ap"] > 50
