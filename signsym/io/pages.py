"""What every image format comes down to: pages, whose size is known before they are decoded."""

from collections.abc import Callable
from typing import NamedTuple

from signsym.base import Array

MAX_PIXELS = 210_000_000  # just above a 200-megapixel phone camera
MAX_PAGES = 2000


class Page(NamedTuple):
    size: Callable[[], tuple[int, int]]  # width and height, before or after turning upright
    # Gives upright RGB pixels. Asked for a share of the size, it may save work and give just that.
    decode: Callable[[float], Array]


class Unreadable(Exception):
    """Why a file cannot be read, and the remedy. The caller adds the file's name."""


def require_size(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise too_large()


def too_large() -> Unreadable:
    return Unreadable(f"past the limit of {MAX_PIXELS // 10**6} megapixels: scale it down")
