"""Scratch folders that do not pile up when their process is killed.

Each is locked while it is in use. The system frees the lock of a process that dies, however it
dies, so a folder whose lock is free is a leftover.
"""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

PREFIX = ".partial-"
INNER = "signsym-scratch"  # made once the lock is held; it also tells our folders from a user's
_swept: set[Path] = set()


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """An empty folder on the same disk as `parent`, removed at the end with all that it holds."""
    if parent not in _swept:  # once, as thousands of files may be written to one folder
        sweep(parent)
    outer = tempfile.TemporaryDirectory(dir=parent, prefix=PREFIX, ignore_cleanup_errors=True)
    with outer as name, _lock(Path(name)):
        Path(name, INNER).mkdir()
        yield Path(name, INNER)


def sweep(parent: Path) -> None:
    """Remove the scratch folders that dead processes left in `parent`."""
    _swept.add(parent)
    with suppress(OSError):
        for inner in list(parent.glob(f"{PREFIX}*/{INNER}")):
            with suppress(OSError), _lock(inner.parent) as held:
                if held:
                    shutil.rmtree(inner.parent)


@contextmanager
def _lock(folder: Path) -> Iterator[bool]:
    """Whether the folder's lock was got. Where there are no locks, nothing is ever swept."""
    if sys.platform == "win32":
        yield False
        return
    import fcntl

    handle, held = os.open(folder, os.O_RDONLY), False
    with suppress(OSError):
        fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        held = True
    try:
        yield held
    finally:
        os.close(handle)
