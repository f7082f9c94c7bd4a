"""Decode any ordinary image file into an upright uint8 RGB array."""

import codecs
import io
import struct
import warnings
import zlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

import cv2
import numpy as np
from PIL import Image, UnidentifiedImageError

from signsym.base import Array, InputError
from signsym.io.pages import MAX_PAGES, Page, Unreadable, require_size, too_large
from signsym.io.pixels import to_rgb
from signsym.io.raster import raster_pages

DAMAGE = (
    *(OSError, SyntaxError, EOFError, ValueError, TypeError, LookupError, ArithmeticError),
    *(RuntimeError, struct.error, zlib.error, cv2.error),
)


class Sheet(NamedTuple):
    """One page of a file that has several, counted from 1."""

    file: str | Path | bytes
    page: int

    def __str__(self) -> str:
        name = "" if isinstance(self.file, bytes) else f"{self.file}, "
        return f"{name}page {self.page}"


Source = str | Path | bytes | Sheet | Array  # a file, its bytes, one of its pages, or pixels


class ImageError(InputError):
    """An image that cannot be used. The message names its file and page, if it has them."""

    def __init__(self, source: Source, reason: str) -> None:
        super().__init__(str(source) if isinstance(source, str | Path | Sheet) else "", reason)
        self.reason = reason

    def __str__(self) -> str:
        return ": ".join(str(part) for part in self.args if part)


def pages_of(source: Source) -> list[Source]:
    """A Sheet for each page of a PDF, TIFF or animation of several, and otherwise `[source]`.

    A file that cannot be opened is also given back as it is: loading it says what is wrong.

    >>> file = io.BytesIO()
    >>> Image.new("L", (8, 8)).save(file, "TIFF", append_images=[Image.new("L", (4, 2))])
    >>> [load_image(page).shape for page in pages_of(file.getvalue())]
    [(8, 8, 3), (2, 4, 3)]
    """
    if isinstance(source, str | Path | bytes):
        with suppress(ImageError), _pages(source) as pages:
            if len(pages) > 1:
                return [Sheet(source, number) for number in range(1, len(pages) + 1)]
    return [source]


def load_image(source: Source, side: int | None = None) -> Array:
    """Decode one image or page to (height, width, 3).

    With `side`, a longer image is shrunk to its `working_side`.
    """
    with _page(source) as (size, page):
        side = side and working_side(size, side)
        # Some formats decode straight to a fraction of their size; keep twice what is needed.
        pixels = page.decode(2 * side / max(size) if side and max(size) >= 4 * side else 1)
        return resize(pixels, side) if side and max(pixels.shape[:2]) > side else pixels


def longer_side(source: Source) -> int:
    with _page(source) as (size, _):
        return max(size)


def working_side(size: Sequence[int], side: int) -> int:
    """The longer side to work at: `side`, or more for a panorama, which would be left a sliver."""
    return max(side, min(max(size), round(side * max(size) / min(size) / 3), 4096))


def at_working_size(image: Array, side: int) -> Array:
    return resize(image, working_side(image.shape[:2], side))


def resize(image: Array, side: int) -> Array:
    """Scale an image so that its longer side has `side` pixels."""
    height, width = image.shape[:2]
    scale = side / max(height, width)
    size = max(1, round(width * scale)), max(1, round(height * scale))
    return cv2.resize(image, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)


def to_grey(image: Array) -> Array:
    return image if image.ndim == 2 else cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)


def encode(image: Array, suffix: str = ".png") -> bytes:
    """The bytes of an image file."""
    if image.dtype == bool:
        image = image.astype(np.uint8) * 255
    pixels = image if image.ndim == 2 else cv2.cvtColor(image, cv2.COLOR_RGB2BGR)
    return cv2.imencode(suffix, pixels)[1].tobytes()


@contextmanager
def _page(source: Source) -> Iterator[tuple[tuple[int, int], Page]]:
    """The one page that a source stands for, and its size."""
    with _pages(source) as pages:
        if not isinstance(source, Sheet) and len(pages) > 1:
            raise Unreadable(
                f"has {len(pages)} pages where one image is needed: split the file, or pass "
                "each of signsym.io.images.pages_of(file)"
            )
        number = source.page if isinstance(source, Sheet) else 1
        if not 1 <= number <= len(pages):
            raise Unreadable(f"no such page: the file has {len(pages)}")
        size = pages[number - 1].size()
        require_size(*size)
        yield size, pages[number - 1]


@contextmanager
def _pages(source: Source) -> Iterator[list[Page]]:
    """Pages that are not yet decoded. Whatever goes wrong with them becomes an ImageError."""
    try:
        # Pillow warns of odd metadata, and of sizes that are refused here anyway.
        with warnings.catch_warnings(action="ignore"), ExitStack() as stack:
            pages = _open(source.file if isinstance(source, Sheet) else source, stack)
            if len(pages) > MAX_PAGES:
                raise Unreadable(f"past the limit of {MAX_PAGES:,} pages: split the file")
            yield pages
    except (Unreadable, Image.DecompressionBombError, MemoryError, *DAMAGE) as error:
        raise ImageError(source, _reason(error)) from error


def _open(source: str | Path | bytes | Array, stack: ExitStack) -> list[Page]:
    if isinstance(source, np.ndarray):
        image = _from_array(source)
        return [Page(lambda: image.size, lambda _: to_rgb(image))]
    file = stack.enter_context(_binary(source))
    start = file.read(1024)
    if start.lstrip(codecs.BOM_UTF8 + b" \t\r\n").startswith(b"%PDF-"):
        from signsym.io.pdf import pdf_pages

        return stack.enter_context(pdf_pages(file))
    if start.startswith((b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")):
        from signsym.io.tiff import tiff_pages

        return tiff_pages(file, start)
    return stack.enter_context(raster_pages(file, start))


def _binary(source: str | Path | bytes) -> BinaryIO:
    return io.BytesIO(source) if isinstance(source, bytes) else open(source, "rb")


def _from_array(pixels: Array) -> Image.Image:
    channels = pixels.shape[2:] if pixels.ndim > 1 and pixels.size else None
    if pixels.dtype not in (np.uint8, bool) or channels not in ((), (3,), (4,)):
        raise Unreadable("an array must be uint8, and grey, RGB or RGBA")
    return Image.fromarray(pixels.astype(np.uint8) * 255 if pixels.dtype == bool else pixels)


def _reason(error: Exception) -> str:
    if isinstance(error, Unreadable):
        return str(error)
    if isinstance(error, Image.DecompressionBombError):
        return str(too_large())
    if isinstance(error, MemoryError) or getattr(error, "code", None) == cv2.Error.StsNoMem:
        return "too large for the memory that is free: scale it down"
    if isinstance(error, UnidentifiedImageError):
        return "not an image in a known format: save it as PNG, JPEG, TIFF or PDF"
    return getattr(error, "strerror", None) or f"damaged image ({' '.join(str(error).split())})"
