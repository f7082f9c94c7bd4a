"""The pages of a raster file. Pillow decodes them, and OpenCV the depths that Pillow lacks."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, BinaryIO

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError
from PIL.ExifTags import Base as Tag

from signsym.base import Array
from signsym.io.pages import MAX_PAGES, MAX_PIXELS, Page, Unreadable
from signsym.io.pixels import to_eight_bits, to_rgb

# Not all that Pillow has: it would hand a PostScript file to Ghostscript, whatever its suffix.
FORMATS = tuple("JPEG PNG BMP GIF PPM TIFF WEBP AVIF JPEG2000 QOI SGI SUN PCX ICO TGA".split())
TIFF_STARTS = (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")
Image.MAX_IMAGE_PIXELS = MAX_PIXELS  # Pillow's own limit would refuse a phone's photograph


@contextmanager
def raster_pages(file: BinaryIO) -> Iterator[list[Page]]:
    file.seek(0)
    start = file.read(16)
    if start.startswith(TIFF_STARTS):
        yield _tiff_pages(file, start)
        return
    formats = FORMATS
    if start[4:8] == b"ftyp":
        import pi_heif

        pi_heif.register_heif_opener()
        formats = ("AVIF", "HEIF")
    with Image.open(file, formats=formats) as image:
        # A phone's JPEG may carry previews and depth maps as further frames.
        frames = 1 if image.format == "MPO" else getattr(image, "n_frames", 1)
        yield [
            Page(partial(_size, image, frame), partial(_decode, file, image, frame))
            for frame in range(min(frames, MAX_PAGES + 1))
        ]


def _size(image: Image.Image, frame: int) -> tuple[int, int]:
    if image.format == "HEIF":  # in the other formats, all frames have one size
        image.seek(frame)
    return image.size


def _decode(file: BinaryIO, image: Image.Image, frame: int, share: float) -> Array:
    if getattr(image, "n_frames", 1) > 1:
        image.seek(frame)
    if share < 1:  # JPEG decodes straight to a fraction of its size
        image.draft(None, (int(image.width * share) + 1, int(image.height * share) + 1))
    image.load()
    if _may_have_lost_bits(image) and (deep := _with_opencv(file, frame)):
        if image.format != "TIFF":  # which OpenCV turns upright itself
            deep.info["exif"] = image.getexif().tobytes()
        image = deep
    ImageOps.exif_transpose(image, in_place=True)
    return to_rgb(image)


def _may_have_lost_bits(image: Image.Image) -> bool:
    """Pillow keeps the upper half of 16-bit colour, which is dark if 10 to 14 bits are used."""
    if image.format not in ("PNG", "TIFF", "PPM", "JPEG2000") or image.mode not in ("RGB", "RGBA"):
        return False
    counts = np.reshape(image.histogram(), (-1, 256))[:3]
    return bool(counts[:, 65:].sum() <= counts.sum() / 1000)


def _with_opencv(file: BinaryIO, frame: int) -> Image.Image | None:
    """A frame of more than 8 bits a sample, brought down to 8. None for any other."""
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
    file.seek(0)
    data = np.frombuffer(file.read(), np.uint8)
    read, frames = cv2.imdecodemulti(data, cv2.IMREAD_UNCHANGED, range=(frame, frame + 1))
    if not read or frames[0].dtype == np.uint8:
        return None
    deep = np.atleast_3d(frames[0])
    image = Image.fromarray(to_eight_bits(deep[..., 2::-1] if deep.shape[2] > 2 else deep[..., 0]))
    if deep.shape[2] in (2, 4):
        image.putalpha(Image.fromarray(to_eight_bits(deep[..., -1])))
    return image


def _tiff_pages(file: BinaryIO, start: bytes) -> list[Page]:
    frames = _tiff_tags(file, start)
    # Bit 0 marks a smaller copy of another image, and bit 2 a mask.
    full = [i for i, tags in enumerate(frames) if not tags.get(Tag.NewSubfileType, 0) & 0b101]
    if start[8:10] == b"CR" or (not full and Tag.SubIFDs in frames[0]):
        raise Unreadable("a camera's raw file: export it as JPEG or TIFF")
    return [
        Page(partial(_tiff_size, frames[i]), partial(_decode_tiff, file, i, frames[i]))
        for i in full or [0]
    ]


def _tiff_tags(file: BinaryIO, start: bytes) -> list[Any]:
    """Each frame's tags. Image.open would stop at a frame that Pillow cannot decode."""
    from PIL.TiffImagePlugin import ImageFileDirectory_v2

    header = start if b"+" in start[:4] else start[:8]
    frames: dict[int, Any] = {}
    offset = ImageFileDirectory_v2(header).next
    while offset and offset not in frames:
        tags = frames[offset] = ImageFileDirectory_v2(header)
        file.seek(offset)
        tags.load(file)
        offset = tags.next
        if len(frames) > 10 * MAX_PAGES:  # with room for each page's smaller copies
            break
    return list(frames.values())


def _tiff_size(tags: Any) -> tuple[int, int]:
    if Tag.ImageWidth not in tags or Tag.ImageLength not in tags:
        raise EOFError("the page is cut off")
    return int(tags[Tag.ImageWidth]), int(tags[Tag.ImageLength])


def _decode_tiff(file: BinaryIO, frame: int, tags: Any, share: float) -> Array:
    try:
        # Given a path, Pillow maps an uncompressed file into memory, and garbles a turned one.
        with Image.open(file, formats=["TIFF"]) as image:
            pixels = _decode(file, image, frame, share)
    except (UnidentifiedImageError, SyntaxError):  # 10 or 14 bits, doubles, or colour in floats
        if not (deep := _with_opencv(file, frame)):
            raise Unreadable("damaged, or a rare kind of TIFF: save it again as PNG") from None
        pixels = to_rgb(deep)
    # Zero may stand for white, which both libraries heed only up to 8 bits.
    if tags.get(Tag.PhotometricInterpretation) == 0 and tags.get(Tag.BitsPerSample, [1])[0] > 8:
        np.invert(pixels, out=pixels)
    return pixels
