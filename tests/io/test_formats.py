import base64
import io
import pickle
import struct
import subprocess
import sys
import zlib

import cv2
import numpy as np
import pypdfium2 as pdfium
import pytest
import tifffile
from PIL import Image

from signsym.io import pixels
from signsym.io.images import ImageError, Sheet, load_image, longer_side, pages_of
from tests.io.test_images import saved

COLOUR = np.random.default_rng(0).integers(0, 256, (12, 20, 3), np.uint8)
COLOUR[0, :2] = [[0], [255]]
GREY = COLOUR[..., 0]
# How each EXIF orientation stores an upright picture.
STORED = {
    1: lambda a: a,
    2: np.fliplr,
    3: lambda a: np.rot90(a, 2),
    4: np.flipud,
    5: lambda a: a.swapaxes(0, 1),
    6: np.rot90,
    7: lambda a: np.rot90(a, 2).swapaxes(0, 1),
    8: lambda a: np.rot90(a, -1),
}


def tiff(*frames, **options):
    file = io.BytesIO()
    with tifffile.TiffWriter(file, bigtiff=options.pop("bigtiff", False)) as writer:
        for frame in frames:
            frame, own = frame if isinstance(frame, tuple) else (frame, {})
            kind = {"photometric": "rgb" if frame.ndim == 3 else "minisblack"}
            writer.write(frame, metadata=None, **(kind | options | own))
    return file.getvalue()


def difference(source, expected):
    loaded = load_image(source)
    assert loaded.shape[:2] == expected.shape[:2]
    return np.abs(loaded.astype(int) - np.atleast_3d(expected)).max()


@pytest.mark.parametrize("orientation", STORED)
@pytest.mark.parametrize("compression", [None, "zlib"])
def test_a_tiff_is_turned_upright(tmp_path, orientation, compression):
    for upright in (GREY, COLOUR):
        stored = STORED[orientation](upright)
        for frame in (stored, stored.astype(np.uint16) * 4, stored.astype(np.float32)):
            data = tiff(frame, compression=compression, extratags=[(274, "H", 1, orientation)])
            (tmp_path / "a.tif").write_bytes(data)
            assert difference(data, upright) <= 1
            assert difference(tmp_path / "a.tif", upright) <= 1


@pytest.mark.parametrize("upright", [GREY, COLOUR], ids=["grey", "colour"])
@pytest.mark.parametrize(
    ("dtype", "black", "white"),
    [
        *(("u2", 0, 2**bits - 1) for bits in (8, 10, 12, 14, 16)),
        ("u2", 30_000, 30_510),
        ("u4", 0, 2**32 - 1),
        ("i1", -128, 127),
        ("i2", -1000, 3000),
        ("i2", 0, 4095),
        ("i4", -(2**31), 2**31 - 1),
        ("f2", 0, 1),
        ("f4", 0, 1),
        ("f4", 0, 1.05),
        ("f4", -1, 1),
        ("f4", 0, 1e-6),
        ("f4", -9, -5),
        ("f4", 1000, 1001),
        ("f8", 0, 1e12),
    ],
)
def test_any_range_of_values(upright, dtype, black, white):
    deep = black + upright / 255 * (white - black)
    deep = (deep if dtype[0] == "f" else deep.round()).astype(dtype)
    assert difference(tiff(deep), upright) <= 1


@pytest.mark.parametrize("suffix", [".png", ".ppm", ".tif"])
def test_ten_bit_colour(suffix):
    data = cv2.imencode(suffix, COLOUR[..., ::-1].astype(np.uint16) * 4)[1].tobytes()
    assert difference(data, COLOUR) <= 1


@pytest.mark.parametrize("bits", [10, 12, 14])
def test_packed_bits(bits):
    values = GREY.astype(">u2") << (bits - 8)
    packed = np.unpackbits(values.astype(">u2").view(np.uint8)).reshape(-1, 16)[:, -bits:]
    strip = np.packbits(packed).tobytes()
    tags = {256: 20, 257: 12, 258: bits, 259: 1, 262: 1, 273: 8, 277: 1, 278: 12, 279: len(strip)}
    entries = b"".join(struct.pack("<HHII", tag, 4, 1, value) for tag, value in tags.items())
    data = b"II*\0" + struct.pack("<I", 8 + len(strip)) + strip + b"\x09\0" + entries + bytes(4)
    assert difference(data, GREY) <= 1


def test_deep_images_in_rarer_layouts():
    deep = COLOUR.astype(np.uint16) * 4
    assert difference(tiff(deep.transpose(2, 0, 1), planarconfig="separate"), COLOUR) <= 1
    assert difference(tiff(np.dstack([deep, np.full_like(deep[..., 0], 65535)])), COLOUR) <= 1
    assert difference(tiff(~(GREY.astype(np.uint16) * 257), photometric="miniswhite"), GREY) == 0


def test_deep_lzw_pages():
    frames = [GREY.astype(np.uint16) * 4, COLOUR[..., ::-1].astype(np.uint16) * 16]
    data = cv2.imencodemulti(".tif", frames)[1].tobytes()
    assert difference(Sheet(data, 1), GREY) <= 1
    assert difference(Sheet(data, 2), COLOUR) <= 1


def test_stray_values_do_not_darken_the_rest():
    deep = np.tile(GREY, (5, 5)).astype(np.float32) / 255
    deep[-1, :4] = np.nan, np.inf, -np.inf, 5000
    assert np.array_equal(load_image(tiff(deep))[:12, :20, 0], GREY)


@pytest.mark.parametrize("kind", ["PNG", "TIFF", "PPM", "JPEG2000", "TGA", "PCX", "QOI", "SGI"])
@pytest.mark.parametrize("picture", [COLOUR, COLOUR // 8], ids=["bright", "dark"])
def test_eight_bits_are_left_as_they_are(monkeypatch, kind, picture):
    monkeypatch.setattr(pixels, "STRIP", 100)
    assert difference(saved(Image.fromarray(picture), kind), picture) == 0


# 96 by 64, black with a white top left quarter, to be turned clockwise. pi-heif has no encoder.
HEIC = """
AAAAHGZ0eXBoZWljAAAAAG1pZjFoZWljbWlhZgAAAaFtZXRhAAAAAAAAACFoZGxyAAAAAAAAAABwaWN0AAAAAAAAAAAAAAAAAAAA
ADRpbG9jAAAAAERAAAIAAQAAAAABxQABAAAAAAAAACAAAgAAAAAB5QABAAAAAAAAACQAAAA4aWluZgAAAAAAAgAAABVpbmZlAgAA
AAABAABodmMxAAAAABVpbmZlAgAAAQACAABFeGlmAAAAAA5waXRtAAAAAAABAAAA4GlwcnAAAADAaXBjbwAAAHhodmNDAQNwAAAA
kAAAAAAAHvAA/P34+AAADwNgAAEAGEABDAH//wNwAAADAJAAAAMAAAMAHroCQGEAAQArQgEBA3AAAAMAkAAAAwAAAwAeoDCBBZbq
SSmubgIaDAgAAAMAyAAAAwAIQGIAAQAHRAHBcrAiQAAAABNjb2xybmNseAABAA0ABoAAAAAUaXNwZQAAAAAAAABgAAAAQAAAABBw
aXhpAAAAAAMICAgAAAAJaXJvdAMAAAAYaXBtYQAAAAAAAAABAAEFgQIDBIUAAAAaaXJlZgAAAAAAAAAOY2RzYwACAAEAAQAAAExt
ZGF0AAAAHCgBrxmA9wHgTtP0VB+VH/7R9JiYv/+dUmUhYpAAAAAGRXhpZgAATU0AKgAAAAgAAQESAAMAAAABAAYAAAAAAAA=
"""


def test_heic_from_a_phone():
    upright = np.zeros((96, 64), np.uint8)
    upright[:48, 32:] = 255
    assert difference(base64.b64decode(HEIC), upright) < 20


@pytest.mark.parametrize("kind", ["TIFF", "PDF", "GIF", "PNG", "WEBP"])
def test_no_page_is_dropped(tmp_path, kind):
    first, *rest = (Image.new("RGB", (32, 16), (grey,) * 3) for grey in (0, 100, 200))
    path = tmp_path / "scan"
    first.save(path, kind, save_all=True, append_images=rest)
    pages = pickle.loads(pickle.dumps(pages_of(path)))
    assert pages == [Sheet(path, 1), Sheet(path, 2), Sheet(path, 3)]
    assert [load_image(page).mean() for page in pages] == pytest.approx([0, 100, 200], abs=2)
    assert (longer_side(pages[2]), pages_of(pages[2])) == (32, [pages[2]])
    with pytest.raises(ImageError, match="scan: has 3 pages"):
        load_image(path)
    with pytest.raises(ImageError, match="scan, page 4: no such page"):
        load_image(Sheet(path, 4))


@pytest.mark.parametrize("bigtiff", [False, True])
def test_pages_differ_in_size_and_depth_and_thumbnails_are_none(bigtiff):
    thumbnail = (GREY[::4, ::4], {"subfiletype": 1})
    pages = pages_of(tiff(COLOUR / 255, thumbnail, GREY[:5], bigtiff=bigtiff))
    assert [difference(*pair) for pair in zip(pages, [COLOUR, GREY[:5]], strict=True)] == [0, 0]
    assert difference(tiff(thumbnail, GREY), GREY) == 0


def test_a_phones_extra_frames_are_no_pages():
    photo = saved(Image.new("RGB", (32, 16)), "MPO", append_images=[Image.new("L", (8, 8))])
    assert pages_of(photo) == [photo]
    assert load_image(photo).shape == (16, 32, 3)


def test_a_raw_files_thumbnail_does_not_stand_in_for_it():
    with pytest.raises(ImageError, match="raw file"):
        load_image(tiff((COLOUR, {"subfiletype": 1, "subifds": 1}), GREY))


def test_a_file_that_cannot_be_opened_fails_on_loading(tmp_path):
    for source in (tmp_path / "missing.png", b"", b"<svg/>", b"%PDF-1.4 cut", b"II*\0"):
        assert pages_of(source) == [source]
        with pytest.raises(ImageError):
            load_image(source)


def pdf(document):
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def blank_pdf(*size, pages=1):
    document = pdfium.PdfDocument.new()
    for _ in range(pages):
        document.new_page(*size)
    return pdf(document)


@pytest.mark.parametrize("dpi", [72, 300, 600])
@pytest.mark.parametrize("turns", [0, 1, 2])
def test_a_scan_keeps_its_own_pixels_and_turns_with_its_page(dpi, turns):
    scan = np.random.default_rng(0).random((90, 130)) < 0.5
    document = pdfium.PdfDocument(saved(Image.fromarray(scan), "PDF", resolution=dpi))
    document[0].set_rotation(90 * turns)
    assert difference(pdf(document), np.rot90(scan, -turns) * 255) == 0


def test_a_drawn_page_has_200_dpi_and_a_bounded_size():
    assert load_image(blank_pdf(72, 144)).shape == (400, 200, 3)
    assert longer_side(blank_pdf(14_400, 14_400)) == 10_000
    assert load_image(blank_pdf(14_400, 14_400), 64).shape == (64, 64, 3)
    with pytest.raises(ImageError, match="limit of 2,000 pages"):
        load_image(blank_pdf(72, 72, pages=2001))


def test_a_password_is_named():
    lock = b"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O(%b)/U(%b)>>" % (b"o" * 32, b"u" * 32)
    with pytest.raises(ImageError, match="password"):
        load_image(blank_pdf(72, 72).replace(b"/Root", lock + b"/Root"))


LOADER = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (int(sys.argv[2]) << 20,) * 2)
from signsym.io.images import ImageError, load_image
try:
    image = load_image(sys.argv[1], 640)
    print(image.shape, image.min())
except ImageError as error:
    print(error.reason)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_196_transparent_megapixels_under_a_memory_cap(tmp_path, monkeypatch):
    def chunk(data):
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    packer = zlib.compressobj(1)
    rows = b"".join(packer.compress(bytes(1 + 4 * 14_000)) for _ in range(14_000)) + packer.flush()
    header = struct.pack(">IIBBBBB", 14_000, 14_000, 8, 6, 0, 0, 0)
    chunks = map(chunk, [b"IHDR" + header, b"IDAT" + rows, b"IEND"])
    (tmp_path / "a.png").write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(chunks))
    for threads in ("OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"):  # each reserves addresses
        monkeypatch.setenv(threads, "1")
    for megabytes, expected in [(3000, "(640, 640, 3) 255"), (1000, "too large for the memory")]:
        command = [sys.executable, "-c", LOADER, tmp_path / "a.png", str(megabytes)]
        assert expected in subprocess.check_output(command, text=True)
