"""A model as one file: a zip of a JSON header and NumPy arrays. Opening it runs no code."""

import json
import lzma
import zipfile
import zlib
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from signsym.base import Array, InputError
from signsym.io.files import replacing

FORMAT = 2  # since 1, a symbol model holds concepts, and words for each kind of window
MAX_BYTES = 2**32  # unpacked


class Stored(NamedTuple):
    kind: str
    header: dict[str, Any]
    arrays: dict[str, Array]


def write_model(path: Path, kind: str, header: dict[str, Any], arrays: dict[str, Array]) -> None:
    text = json.dumps({"format": FORMAT, "kind": kind, **header}, indent=1)
    with (
        replacing(path) as partial,
        zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive,
    ):
        archive.writestr(zipfile.ZipInfo("signsym.json"), text)
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as file:
                np.lib.format.write_array(file, array, allow_pickle=False)


def read_model(path: Path, *kinds: str) -> Stored:
    """Open a model of one of `kinds`. The zip's checksums show any damage."""
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                raise InputError(f"{path} unpacks to more than the limit of {MAX_BYTES >> 30} GB")
            header = json.loads(archive.read("signsym.json"))
            if header["format"] > FORMAT:
                raise InputError(
                    f"{path} has format {header['format']}, from a newer signsym: upgrade to "
                    "open it"
                )
            if header["kind"] not in kinds:
                raise InputError(
                    f"{path} is a model of {header['kind']}, not of {' or '.join(kinds)}"
                )
            names = [name for name in archive.namelist() if name.endswith(".npy")]
            return Stored(
                header["kind"],
                header,
                {name[:-4]: np.lib.format.read_array(archive.open(name)) for name in names},
            )
    except InputError:
        raise
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except (
        zipfile.BadZipFile,
        zlib.error,
        lzma.LZMAError,
        OSError,
        EOFError,
        LookupError,
        TypeError,
        ValueError,
        RuntimeError,
        MemoryError,
    ) as error:
        raise damaged(path) from error


def damaged(path: Path) -> InputError:
    return InputError(f"{path} is damaged, or not a signsym model: restore it or train it again")
