"""The real PP-OCR and DINOv2, on a few images. `make setup-best` installs them."""

from importlib import util

import numpy as np
import pytest
from skimage import data as photographs

from signsym import PhotoClassifier, SymbolClassifier, load_model
from signsym.config.photos import EmbeddingSettings
from signsym.datasets.demo_symbols import SYMBOLS, draw_symbol
from signsym.io.packs import read_json
from signsym.photos.features.embedding import embed
from tests.helpers import BIN, run, signsym

heavy = pytest.mark.skipif(not util.find_spec("rapidocr"), reason="needs the best extra")


def test_the_best_symbols_need_no_extra():
    names = list(SYMBOLS)[:3]
    model = SymbolClassifier("best", {"dictionary": {"samples": 8000}}).fit(
        [draw_symbol(SYMBOLS[name]) for name in names], names
    )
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
def test_the_pipeline_reads_and_classifies_with_them(tmp_path):
    signsym("init", tmp_path, "--profile", "best", "--profile", "smoke")
    run(BIN / "dvc", "repro", "text_metrics", "photo_metrics", cwd=tmp_path)
    readers = read_json(tmp_path / "metrics/text/table_2.json")["table_2"]
    assert list(readers) == ["rapidocr", "tesseract", "proposed"]
    assert readers["proposed"]["character rate"] > 90
    photos = read_json(tmp_path / "metrics/photos/metrics.json")
    assert photos["fused"] > photos["visual"] > 55  # chance gives about 50
