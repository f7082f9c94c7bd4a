"""Replace a project's files without losing one that its user made or edited."""

import hashlib
import itertools
import os
import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path

from signsym.base import InputError
from signsym.io.files import replacing, require_writable, write_whole

REPLACED = "replaced"  # holds a numbered folder for each update that displaced an edit

Content = Path | bytes  # a file to copy, or what to write


def digest(content: Content) -> str:
    """Enough of the SHA-256 to tell an edit."""
    return hashlib.sha256(_bytes(content)).hexdigest()[:16]


def files_below(source: Path, name: str) -> dict[str, Path]:
    """A file or a folder's files, under their names in a project. Caches and clutter stay out."""
    if source.is_file():
        return {name: source}
    below = {path: path.relative_to(source) for path in sorted(source.rglob("*"))}
    return {
        f"{name}/{inner.as_posix()}": path
        for path, inner in below.items()
        if path.is_file() and not any(part.startswith((".", "__pycache__")) for part in inner.parts)
    }


def is_edited(folder: Path, name: str, ours: Mapping[str, str]) -> bool:
    """Whether a file is there and is not what we wrote, whose digests are `ours`."""
    return (folder / name).is_file() and digest(folder / name) != ours.get(name)


def replace_files(folder: Path, files: Mapping[str, Content], ours: Mapping[str, str]) -> list[str]:
    """Write `files` in order and remove the rest of `ours`, or refuse and change nothing.

    Edited files are first copied to replaced/NUMBER. Returns what was done, in sentences.
    """
    written = [
        name
        for name, content in files.items()
        if not (folder / name).is_file() or _bytes(folder / name) != _bytes(content)
    ]
    removed = [name for name in ours if name not in files and (folder / name).is_file()]
    edited = [name for name in written + removed if is_edited(folder, name, ours)]
    numbered = (Path(REPLACED, str(number)) for number in itertools.count(1))
    copies = next(path for path in numbered if not os.path.lexists(folder / path))
    _require_room(folder, [*written, *removed, *(str(copies / name) for name in edited)])

    for name in edited:
        _put(folder / copies / name, folder / name)
    if edited:  # or DVC would take a copy of dvc.yaml for a second pipeline
        write_whole(folder / REPLACED / ".dvcignore", "*\n")
    for name in removed:
        (folder / name).unlink()
        _prune((folder / name).parent)
    for name in written:
        _put(folder / name, files[name])
    return [
        f"Wrote {len(written)} files, and removed {len(removed)} that this version no longer has",
        *(f"Your {name} is kept as {folder / copies / name}" for name in edited),
    ]


def _require_room(folder: Path, names: Iterable[str]) -> None:
    for path in (folder / name for name in names):
        if path.is_dir():
            raise InputError(f"{path} is a folder, where a file belongs: move it away")
        if not path.parent.resolve().is_relative_to(folder.resolve()):
            raise InputError(f"{path.parent} leads out of the project: replace the link by a copy")
        require_writable(path)


def _put(path: Path, content: Content) -> None:
    if isinstance(content, bytes):
        write_whole(path, content)
        return
    with replacing(path) as partial:
        shutil.copyfile(content, partial)
        os.utime(partial, ns=(content.stat().st_atime_ns, content.stat().st_mtime_ns))
    # numba's caches go by that time. They go along, so that a project compiles nothing twice.
    for cache in content.parent.glob(f"__pycache__/{content.stem}.*.nb[ic]"):
        write_whole(path.parent / "__pycache__" / cache.name, cache.read_bytes())


def _prune(folder: Path) -> None:
    """An emptied package must go, as Python would still import it."""
    if {path.name for path in folder.iterdir()} <= {"__pycache__"} and not folder.is_symlink():
        shutil.rmtree(folder)
        _prune(folder.parent)


def _bytes(content: Content) -> bytes:
    return content.read_bytes() if isinstance(content, Path) else content
