"""Users' text files in, and whole files out."""

import io
import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from signsym.base import InputError
from signsym.io.scratch import scratch_folder, sweep

MAX_TEXT_BYTES = 2**28
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
# No Western text has these: they are what other encodings look like in cp1252.
GARBLED = re.compile("[^\0-\x7f]{4}|Ã[¡-¿]|^ï»¿")


def load_text(path: Path) -> str:
    """A file's text, from UTF-8, UTF-16 or Windows-1252, with its lines ending in "\\n"."""
    from charset_normalizer import from_bytes

    try:
        if path.stat().st_size > MAX_TEXT_BYTES:
            raise InputError(
                f"{path} is past the limit of {MAX_TEXT_BYTES >> 20} MB for a text file"
            )
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    # On short tables the library's statistics misread even UTF-8. With a sample of one character
    # and no threshold they have no say: the first encoding that decodes the whole file wins.
    found = from_bytes(
        data,
        steps=1,
        chunk_size=1,
        threshold=99,
        cp_isolation=ENCODINGS,
        preemptive_behaviour=False,
    ).best()
    text = str(found)
    if found is None or "\0" in text or (found.encoding == "cp1252" and GARBLED.search(text)):
        raise InputError(
            f"{path} is not text in UTF-8, UTF-16 or Windows-1252: save it as UTF-8 text or CSV"
        )
    return io.StringIO(text, newline=None).read()


def require_writable(path: Path) -> None:
    """Refuse, before any long work, a file or folder that could not be written. Makes nothing."""
    try:
        folder = path if path.is_dir() else _nearest(path)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise _cannot_write(path, error) from error
    sweep(folder)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A temporary file or folder to make, which takes the place of `path` only once it is whole.

    Enter it just for the writing: `require_writable` is the check to make before long work.
    """
    with ExitStack() as stack:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            partial = stack.enter_context(scratch_folder(path.parent)) / path.name
        except OSError as error:
            raise _cannot_write(path, error) from error
        try:
            yield partial
            os.replace(partial, path)
        except OSError as error:
            names = [str(name) for name in (error.filename, error.filename2) if name]
            if error.errno is None or (names and all(str(partial) not in name for name in names)):
                raise  # it is about the network, or a file being read
            raise _cannot_write(path, error) from error


def write_whole(path: Path, content: str | bytes) -> None:
    with replacing(path) as partial:
        partial.write_bytes(content.encode() if isinstance(content, str) else content)


def _nearest(path: Path) -> Path:
    """The nearest thing above a path that exists."""
    return next((parent for parent in path.parents if os.path.lexists(parent)), path)


def _cannot_write(path: Path, error: OSError) -> InputError:
    above = _nearest(path)
    cause = error.strerror if os.path.isdir(above) else f"{above} is not a folder"
    return InputError(f"cannot write {path} ({cause}): mend that, or choose another place")
