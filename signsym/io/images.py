"""Decode any ordinary image file into an upright uint8 RGB array."""

import io
import struct
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from signsym.base import Array, InputError

MAX_PIXELS = 210_000_000  # just above a 200-megapixel phone camera
# Raster formats only: Pillow would hand a PostScript file to Ghostscript, whatever its suffix.
FORMATS = ("JPEG", "PNG", "TIFF", "BMP", "WEBP", "GIF", "PPM", "AVIF")
Image.MAX_IMAGE_PIXELS = MAX_PIXELS  # Pillow's own limit would refuse such a photograph

Source = str | Path | bytes | Array  # a file, its bytes, or its pixels


class ImageError(InputError):
    """An image that cannot be used. The message names its file, if it has one."""

    def __init__(self, source: Source, reason: str) -> None:
        super().__init__(source if isinstance(source, str | Path) else "", reason)
        self.reason = reason

    def __str__(self) -> str:
        return ": ".join(str(part) for part in self.args if part)


def load_image(source: Source, side: int | None = None) -> Array:
    """Decode an image. With `side`, a longer image is shrunk to its `working_side`."""
    with _opened(source) as image:
        side = side and working_side(image.size, side)
        if side and max(image.size) >= 4 * side:
            # JPEG decodes straight to a fraction of its size; keep twice what is needed.
            shrink = max(image.size) / (2 * side)
            image.draft(None, (int(image.width / shrink) + 1, int(image.height / shrink) + 1))
        ImageOps.exif_transpose(image, in_place=True)
        pixels = _rgb(image)
    return resize(pixels, side) if side and max(pixels.shape[:2]) > side else pixels


def longer_side(source: Source) -> int:
    with _opened(source) as image:
        return max(image.size)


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
def _opened(source: Source) -> Iterator[Image.Image]:
    """An image that is not yet decoded. Whatever goes wrong with it becomes an ImageError."""
    try:
        # Pillow warns of odd metadata, and of sizes that are refused here anyway.
        with warnings.catch_warnings(action="ignore"), _open(source) as image:
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            yield image
    except Image.DecompressionBombError as error:
        raise ImageError(
            source, f"past the limit of {MAX_PIXELS // 10**6} megapixels: scale it down"
        ) from error
    except UnidentifiedImageError as error:
        raise ImageError(
            source, f"not an image in a known format ({', '.join(FORMATS)})"
        ) from error
    except (OSError, SyntaxError, EOFError, ValueError, RuntimeError, struct.error) as error:
        raise ImageError(
            source, getattr(error, "strerror", None) or f"damaged image ({error})"
        ) from error


def _open(source: Source) -> Image.Image:
    if not isinstance(source, np.ndarray):
        return Image.open(
            io.BytesIO(source) if isinstance(source, bytes) else source, formats=FORMATS
        )
    channels = source.shape[2:] if source.ndim > 1 and source.size else None
    if source.dtype not in (np.uint8, bool) or channels not in ((), (3,), (4,)):
        raise ValueError("an array must be uint8, and grey, RGB or RGBA")
    return Image.fromarray(source.astype(np.uint8) * 255 if source.dtype == bool else source)


def _rgb(image: Image.Image) -> Array:
    if image.mode.startswith(("I", "F")):
        # Pillow would clip deep images at 255. Their white is the first usual one that fits.
        deep = np.nan_to_num(np.asarray(image, np.float32)).clip(0)
        white = next((w for w in (1, 255, 65535) if deep.max() <= w), deep.max())
        image = Image.fromarray(np.rint(deep * (255 / white)).astype(np.uint8))
    if image.has_transparency_data:
        image = image.convert("RGBA")
        backdrop = Image.new("RGBA", image.size, (_backdrop(image),) * 3 + (255,))
        image = Image.alpha_composite(backdrop, image)
    return np.array(image if image.mode == "RGB" else image.convert("RGB"))


def _backdrop(image: Image.Image) -> int:
    """The grey to put behind a transparent image, so that black and white ink both show."""
    grey, alpha = (np.asarray(band) for band in image.convert("LA").split())
    solid = grey[alpha > alpha.max() // 2]
    if not solid.size:
        return 255
    if solid.size > grey.size / 2 and np.ptp(solid) > 64:
        return int(np.median(solid))  # it brings its own paper
    return 0 if solid.mean() > 160 else 255
