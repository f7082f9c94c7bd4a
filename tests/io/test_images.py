import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageOps

from signsym import InputError, load_model, read_text
from signsym.datasets.demo_symbols import SYMBOLS, draw_symbol
from signsym.io.images import load_image
from tests.helpers import sign


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def from_a_phone(image, kind="JPEG"):
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(image.rotate(90, expand=True), kind, exif=exif)


def transparent(image, ink):
    cut = Image.new("RGBA", image.size, (ink,) * 3)
    cut.putalpha(ImageOps.invert(ImageOps.autocontrast(image.convert("L"))))
    return saved(cut)


FORMS = {
    "phone": from_a_phone,
    "turned TIFF": lambda image: from_a_phone(image, "TIFF"),
    "grey": lambda image: saved(image.convert("L")),
    "palette": lambda image: saved(image.convert("RGB").quantize(16), "GIF"),
    "1-bit": lambda image: saved(image.convert("1", dither=Image.Dither.NONE), "TIFF"),
    "16-bit": lambda image: saved(Image.fromarray(np.asarray(image.convert("L"), np.uint16) * 257)),
    "float": lambda image: saved(
        Image.fromarray(np.asarray(image.convert("L"), np.float32) / 255), "TIFF"
    ),
    "CMYK": lambda image: saved(image.convert("CMYK"), "JPEG"),
    "WebP": lambda image: saved(image, "WEBP"),
    "BMP": lambda image: saved(image, "BMP"),
    "black on transparent": lambda image: transparent(image, 0),
    "white on transparent": lambda image: transparent(image, 255),
    "negative": lambda image: saved(ImageOps.invert(image)),
    "48 megapixels": lambda image: saved(
        image.resize((8000, 8000 * image.height // image.width)), "JPEG"
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_photograph_reads_the_same_in_any_form(form):
    (clean,) = read_text(sign())
    (word,) = read_text(FORMS[form](Image.fromarray(sign())))
    assert word.text == "BAKERY"
    assert word.scaled(640 / 8000 if "mega" in form else 1).box == pytest.approx(clean.box, abs=12)


def test_a_panorama_is_read_in_detail():
    panorama = np.full((480, 7000, 3), 235, np.uint8)
    panorama[:, 5000:5640] = sign()
    (word,) = read_text(panorama)
    assert (word.text, word.box[0]) == ("BAKERY", pytest.approx(5115, abs=15))


@pytest.mark.parametrize("shape", [(480, 640), (20, 20), (1, 1), (3, 2000)])
def test_a_blank_image_has_no_text_and_no_label(symbol_model, shape):
    blank = np.full(shape, 200, np.uint8)
    assert read_text(blank) == []
    assert load_model(symbol_model).predict([blank]).tolist() == [None]
    assert load_model(symbol_model).score([blank], ["bell"]) == 0


def on_paper(image):
    rng = np.random.default_rng(0)
    light = np.linspace(110, 200, image.width) * (0.35 + 0.65 * np.asarray(image) / 255)
    return (light + rng.normal(0, 3, light.shape)).astype(np.uint8)


PLACINGS = {
    "off centre": lambda image: np.pad(image, ((20, 700), (500, 30)), constant_values=255),
    "touching the edge": lambda image: np.asarray(image.crop(ImageOps.invert(image).getbbox())),
    "touching the edge, smoothed": lambda image: np.asarray(
        image.crop(ImageOps.invert(image).getbbox()).reduce(2)
    ),
    "shaded grey paper": on_paper,
    "turned": lambda image: np.asarray(
        image.rotate(130, Image.Resampling.BILINEAR, True, fillcolor=255)
    ),
    "icon": lambda image: np.asarray(image.resize((20, 20), Image.Resampling.LANCZOS)),
}


@pytest.mark.parametrize("form", [*FORMS, *PLACINGS])
def test_a_symbol_gets_the_same_label_in_any_form(symbol_model, form):
    names = list(SYMBOLS)[: 1 if "mega" in form else 6]
    images = [
        (FORMS | PLACINGS)[form](Image.fromarray(draw_symbol(SYMBOLS[name]))) for name in names
    ]
    assert load_model(symbol_model).predict(images).tolist() == names


def test_blank_paper_with_grain_and_shade_has_no_label(symbol_model):
    assert load_model(symbol_model).predict(
        [on_paper(Image.new("L", (800, 600), 255))]
    ).tolist() == [None]


def test_a_huge_image_is_refused_from_its_header():
    png = bytearray(saved(Image.new("L", (1, 1))))
    png[16:24] = struct.pack(">II", 50_000, 50_000)
    png[29:33] = struct.pack(">I", zlib.crc32(png[12:29]))
    with pytest.raises(InputError, match="past the limit of 210 megapixels"):
        load_image(bytes(png))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF", "BMP", "WEBP", "GIF"])
@pytest.mark.parametrize("share", [0.02, 0.5])
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_truncated_image_is_an_error(kind, share):
    whole = saved(Image.fromarray(sign()), kind)
    with pytest.raises(InputError):
        load_image(whole[: int(share * len(whole))])
