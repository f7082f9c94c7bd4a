"""The images and other files in a folder."""

import os
import re
import unicodedata
from pathlib import Path

from signsym.base import InputError

READABLE = frozenset(
    """jpg jpeg jpe jfif jif mpo png apng tif tiff bmp dib webp gif avif pbm pgm ppm pnm pfm heic
    heif hif pdf jp2 j2k j2c jpc jpf jpx qoi sgi ras pcx ico tga""".split()
)
# These are listed too, so that each is named as unreadable and not passed over.
UNREADABLE = frozenset(
    """3fr arw cr2 cr3 crw dcr dng erf iiq kdc mef mos mrw nef nrw orf pef raf raw rw2 rwl sr2 srf
    srw x3f ai cdr cgm dgn dwf dwg dxf emf emz eps odg ps svg svgz vsd vsdx wmf wmz bpg cal cals dcm
    dcx dds djv djvu exr fit fits flif hdp hdr icns jb2 jbig jbig2 jng jxl jxr kra ora pam pct pict
    psb psd wbmp wdp xbm xcf xpm""".split()
)
# How an image starts, for those with an odd suffix or none.
SIGNATURE = re.compile(
    rb"""\xff\xd8\xff | \x89PNG | GIF8[79]a | II[*+]\0 | MM\0[*+] | BM....\0\0\0\0 | RIFF....WEBP
    | %PDF- | P[1-6]\s+(\#|\d+\s+\d+\s) | ....ftyp(hei|hev|mif1|msf1|avi[fs]|crx)
    | \0\0\0\x0c(jP|JXL) | \xff\x4f\xff\x51 | \xff\x0a | qoif | 8BPS | AC10\d\d\0 | AT&TFORM
    | <svg""",
    re.VERBOSE | re.DOTALL,
)
# What the commands with `--save` write: NAME.ext[.N].text.png and so on.
SAVED = re.compile(r"(.+?)(?:\.\d+)*\.(?:text|words|why|found)\.png")
CLUTTER = frozenset({"__macosx", "@eadir", "$recycle.bin"})


def list_images(folder: Path) -> list[Path]:
    """The images in and below a folder, in an order that does not depend on the disk.

    Those in a format that cannot be read are listed too. Pictures that signsym saved are not.
    """
    images = [path for path in list_files(folder) if _is_image(path)]
    names = {path.name for path in images}
    return [path for path in images if not _was_saved(path.name, names)]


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


def _has_image_suffix(name: str) -> bool:
    suffix = Path(name).suffix[1:].lower()
    return suffix in READABLE or suffix in UNREADABLE


def _is_image(path: Path) -> bool:
    if _has_image_suffix(path.name):
        return True
    try:
        if not path.is_file():  # reading a pipe would never end
            return False
        with path.open("rb") as file:
            return bool(SIGNATURE.match(file.read(32)))
    except OSError:
        return not path.suffix  # it may be one, and loading it will say what is wrong


def _was_saved(name: str, images: set[str]) -> bool:
    """A user's own `shop.text.png` is not named after an image, as `shop.jpg.text.png` is."""
    saved = SAVED.fullmatch(name)
    return bool(saved and (_has_image_suffix(saved[1]) or saved[1] in images))


def _refuse(error: OSError) -> None:
    raise InputError(f"{error.filename}: {error.strerror}")
