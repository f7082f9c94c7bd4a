"""The pages of a raster file other than TIFF, decoded by Pillow."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import BinaryIO

import cv2
import numpy as np
from PIL import Image, ImageOps

from signsym.base import Array
from signsym.io.pages import MAX_PAGES, MAX_PIXELS, Page
from signsym.io.pixels import from_samples, to_rgb

# Not all that Pillow has: it would hand a PostScript file to Ghostscript, whatever its suffix.
FORMATS = tuple("JPEG PNG BMP GIF PPM WEBP AVIF JPEG2000 QOI SGI SUN PCX ICO TGA".split())
Image.MAX_IMAGE_PIXELS = MAX_PIXELS  # Pillow's own limit would refuse a phone's photograph


@contextmanager
def raster_pages(file: BinaryIO, start: bytes) -> Iterator[list[Page]]:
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
    if frame == 0 and _may_have_lost_bits(image):
        file.seek(0)
        data, exif = file.read(), image.getexif()
        if image.format == "PNG":  # known to be deep, so its memory can be freed
            image.close()
        samples = with_opencv(data)
        if samples is not None and samples.dtype != np.uint8:
            image = from_samples(samples)
            image.getexif().update(exif)
        del samples
    ImageOps.exif_transpose(image, in_place=True)
    return to_rgb(image)


def _may_have_lost_bits(image: Image.Image) -> bool:
    """Pillow keeps the upper half of 16-bit colour, which is dark if 10 to 14 bits are used."""
    deep_png = image.format == "PNG" and ";16" in str(getattr(image, "tile", ""))
    if not (deep_png or image.format in ("PPM", "JPEG2000")) or image.mode not in ("RGB", "RGBA"):
        return False
    counts = np.reshape(image.histogram(), (-1, 256))[:3]
    return bool(counts[:, 65:].sum() <= counts.sum() / 1000)


def with_opencv(data: bytes | bytearray) -> Array | None:
    """A file's first image at its full depth, as grey, RGB or RGBA. None if OpenCV cannot."""
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
    samples = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED)
    if samples is not None and samples.ndim == 3 and samples.shape[2] > 2:
        for row in samples:  # in place, as there may be no room for a copy
            row[:, [0, 2]] = row[:, [2, 0]]
    return samples
