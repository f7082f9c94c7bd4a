"""The images and other files in a folder."""

import os
import unicodedata
from pathlib import Path

from signsym.base import InputError

# HEIC cannot be decoded, but it is listed so that such a photograph is named, not passed over.
SUFFIXES = frozenset(
    (
        ".jpg .jpeg .jpe .jfif .png .tif .tiff .bmp .webp .gif .avif .pbm .pgm .ppm .pnm .heic "
        ".heif"
    ).split()
)
CLUTTER = frozenset({"__macosx", "@eadir", "$recycle.bin"})


def list_images(folder: Path) -> list[Path]:
    """The images in and below a folder, in an order that does not depend on the disk."""
    return [path for path in list_files(folder) if path.suffix.lower() in SUFFIXES]


def list_files(folder: Path) -> list[Path]:
    """The files in and below a folder, without hidden ones.

    Links are followed, but not in circles.
    """
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder")
    found = []
    for parent, folders, files in os.walk(folder, followlinks=True, onerror=_refuse):
        above = {path.resolve() for path in (Path(parent), *Path(parent).parents)}
        folders[:] = [
            name for name in folders if visible(name) and Path(parent, name).resolve() not in above
        ]
        found += [Path(parent, name) for name in files if visible(name)]
    return sorted(found, key=lambda path: composed(str(path)).split(os.sep))


def composed(name: str) -> str:
    """macOS stores é as two characters, where a keyboard types one."""
    return unicodedata.normalize("NFC", os.fsencode(name).decode(errors="replace"))


def visible(name: str) -> bool:
    return not name.startswith(".") and name.lower() not in CLUTTER


def _refuse(error: OSError) -> None:
    raise InputError(f"{error.filename}: {error.strerror}")
