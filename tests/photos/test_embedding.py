"""Each family of image model, tiny and untrained, against transformers' own use of it."""

import http.server
import sys
import threading

import numpy as np
import pytest
from PIL import Image
from skimage import data as photographs

from signsym import InputError
from signsym.config.photos import EmbeddingSettings
from signsym.photos.features.embedding import embed
from tests.helpers import run

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")
pytestmark = pytest.mark.xdist_group("best")

TOKENS = {
    "hidden_size": 16,
    "num_hidden_layers": 1,
    "num_attention_heads": 2,
    "intermediate_size": 16,
}
VISION = TOKENS | {"image_size": 64, "patch_size": 16}
STAGES = {"hidden_sizes": [8, 16], "depths": [1, 1]}
WINDOWS = {
    "image_size": 64,
    "embed_dim": 8,
    "depths": [1, 1],
    "num_heads": [1, 1],
    "window_size": 4,
}
TOWERS = {"vision_config": VISION, "text_config": TOKENS}
FAMILIES = {
    **dict.fromkeys(("vit", "deit", "beit", "dinov2", "dinov2_with_registers", "vit_mae"), VISION),
    **dict.fromkeys(("swin", "swinv2"), WINDOWS),
    **dict.fromkeys(("convnext", "convnextv2"), STAGES | {"num_stages": 2}),
    **dict.fromkeys(("resnet", "regnet"), STAGES | {"embedding_size": 8}),
    **dict.fromkeys(("clip", "siglip"), TOWERS),
}


def saved(folder, family, dtype=torch.float32):
    torch.manual_seed(0)
    config = transformers.AutoConfig.for_model(family, **FAMILIES[family])
    model = transformers.AutoModel.from_config(config).to(dtype).eval()
    model.save_pretrained(folder)
    size = {"height": 64, "width": 64}
    processor = transformers.ViTImageProcessor(size=size, image_mean=[0.1, 0.5, 0.9])
    processor.save_pretrained(folder)
    return model.float(), processor


@pytest.mark.parametrize("family", sorted(FAMILIES.keys() - {"vit_mae"}))
def test_a_family_is_embedded_with_its_own_preprocessing_from_bf16_weights(tmp_path, family):
    model, processor = saved(tmp_path, family, torch.bfloat16)
    pixels = processor(Image.fromarray(photographs.chelsea()), return_tensors="pt")
    with torch.inference_mode():
        if family in ("clip", "siglip"):
            theirs = model.get_image_features(**pixels).pooler_output
        elif family.startswith(("swin", "re")):
            theirs = model(**pixels).pooler_output
        elif family.startswith("conv"):
            theirs = model(**pixels).last_hidden_state.mean((2, 3))
        else:
            theirs = model(**pixels).last_hidden_state[:, 0]
    ours = embed(photographs.chelsea(), EmbeddingSettings(model=str(tmp_path)))
    assert ours @ theirs.ravel().numpy() / theirs.norm() > 0.999


def test_a_model_that_masks_at_random_or_has_only_a_pickle_is_refused(tmp_path):
    saved(tmp_path / "mae", "vit_mae")
    saved(tmp_path / "old", "vit")
    (tmp_path / "old/model.safetensors").rename(tmp_path / "old/pytorch_model.bin")
    for name, message in (("mae", "is a vit_mae model"), ("old", "no safetensors")):
        with pytest.raises(InputError, match=message):
            embed(np.zeros((9, 9), np.uint8), EmbeddingSettings(model=str(tmp_path / name)))


def test_a_cached_model_asks_no_server_and_its_revision_is_kept(tmp_path):
    asked, cached = [], tmp_path / "hub/models--someone--tiny"

    class Hub(http.server.BaseHTTPRequestHandler):
        def parse_request(self):
            asked.append(self.raw_requestline)
            return False

    for revision, family in (("a" * 40, "vit"), ("b" * 40, "resnet")):
        saved(cached / "snapshots" / revision, family)
    (cached / "refs").mkdir()
    (cached / "refs/main").write_text("a" * 40)
    script = f"""
import numpy, pathlib, signsym, skimage.data as data
images = [data.chelsea(), data.coffee()]
model = signsym.PhotoClassifier("smoke", {{"embedding": {{"model": "someone/tiny"}}}})
model.fit(images, ["cat", "cup"]).save("m")
scores = model.predict_proba(images)
pathlib.Path({str(cached / "refs/main")!r}).write_text("b" * 40)
opened = signsym.load_model("m")
assert opened.params.embedding.revision == "a" * 40
assert numpy.array_equal(opened.predict_proba(images), scores)
"""
    with http.server.HTTPServer(("127.0.0.1", 0), Hub) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        hub = {
            "HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}",
            "HF_HUB_CACHE": str(cached.parent),
        }
        run(sys.executable, "-c", script, cwd=tmp_path, **hub)
        server.shutdown()
    assert asked == []
