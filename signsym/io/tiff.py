"""The pages of a TIFF file.

No one library decodes them all. Pillow takes the ordinary ones, tifffile any depth and sign, and
OpenCV the deep ones for which tifffile lacks a codec: LZW, and 10 to 14 bits packed.
"""

import io
import struct
from contextlib import suppress
from functools import partial
from typing import BinaryIO

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError
from PIL.ExifTags import Base as Tag
from PIL.TiffImagePlugin import ImageFileDirectory_v2 as Tags

from signsym.base import Array
from signsym.io.pages import MAX_PAGES, Page, Unreadable
from signsym.io.pixels import from_samples, to_rgb
from signsym.io.raster import with_opencv

WHITE_IS_ZERO, BLACK_IS_ZERO, RGB = 0, 1, 2


def tiff_pages(file: BinaryIO, start: bytes) -> list[Page]:
    frames = _frames(file, start)
    # Bit 0 marks a smaller copy of another image, and bit 2 a mask.
    full = [i for i, tags in enumerate(frames) if not tags.get(Tag.NewSubfileType, 0) & 0b101]
    if start[8:11] == b"CR\2" or (not full and Tag.SubIFDs in frames[0]):
        raise Unreadable("a camera's raw file: export it as JPEG or TIFF")
    return [
        Page(partial(_size, frames[i]), partial(_decode, file, i, frames[i])) for i in full or [0]
    ]


def _frames(file: BinaryIO, start: bytes) -> list[Tags]:
    """Each frame's tags. Image.open would stop at a frame that Pillow cannot decode."""
    header = start[:16] if b"+" in start[:4] else start[:8]
    frames: dict[int, Tags] = {}
    offset = Tags(header).next
    # The limit leaves room for each page's smaller copies.
    while offset and offset not in frames and len(frames) < 20 * MAX_PAGES:
        tags = frames[offset] = Tags(header)
        file.seek(offset)
        tags.load(file)
        offset = tags.next
    return list(frames.values())


def _size(tags: Tags) -> tuple[int, int]:
    if Tag.ImageWidth not in tags or Tag.ImageLength not in tags:
        raise EOFError("the page is cut off")
    return int(tags[Tag.ImageWidth]), int(tags[Tag.ImageLength])


def _decode(file: BinaryIO, frame: int, tags: Tags, share: float) -> Array:
    colours = tags.get(Tag.PhotometricInterpretation, BLACK_IS_ZERO)
    deep = max(tags.get(Tag.BitsPerSample, [1])) > 8 or 2 in tags.get(Tag.SampleFormat, [])
    if deep and colours <= RGB and (image := _deep(file, frame, tags)):
        pixels = to_rgb(image)
        return np.invert(pixels, out=pixels) if colours == WHITE_IS_ZERO else pixels
    try:
        # Given a path, Pillow maps an uncompressed file into memory, and garbles a turned one.
        with Image.open(file, formats=["TIFF"]) as image:
            image.seek(frame)
            return to_rgb(image)
    except UnidentifiedImageError:  # the first frame is beyond Pillow, but this one may not be
        with Image.open(io.BytesIO(_starting_at(file, tags)), formats=["TIFF"]) as image:
            return to_rgb(image)


def _deep(file: BinaryIO, frame: int, tags: Tags) -> Image.Image | None:
    import tifffile

    file.seek(0)
    in_planes = tags.get(Tag.PlanarConfiguration) == 2 and tags.get(Tag.SamplesPerPixel, 1) > 1
    with suppress(ValueError, NotImplementedError, ImportError), tifffile.TiffFile(file) as tiff:
        samples = tiff.pages[frame].asarray(maxworkers=1)
        image = from_samples(np.moveaxis(samples, 0, -1) if in_planes else samples)
        image.getexif()[Tag.Orientation] = tags.get(Tag.Orientation, 1)
        ImageOps.exif_transpose(image, in_place=True)
        return image
    upright = None if in_planes else with_opencv(_starting_at(file, tags))
    return None if upright is None else from_samples(upright)


def _starting_at(file: BinaryIO, tags: Tags) -> bytearray:
    """A copy of the file whose header points at this frame."""
    file.seek(0)
    data = bytearray(file.read())
    order = "<" if data.startswith(b"II") else ">"
    code, position = ("Q", 8) if b"+" in data[:4] else ("I", 4)
    struct.pack_into(order + code, data, position, tags.offset)
    return data
