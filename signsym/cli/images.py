"""The images that a command works through, and its record of each."""

import json
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, cast

from tqdm import tqdm

from signsym.base import InputError
from signsym.cli.console import complain, vacant
from signsym.io.files import require_writable
from signsym.io.folders import list_images
from signsym.io.images import ImageError, Sheet, load_image, pages_of
from signsym.runtime.parallel import KILLED

Record = dict[str, Any]
Image = Path | Sheet


def expand(paths: Iterable[Path]) -> dict[Image, Path]:
    """Each image or page to work on, and its file's name below the folder that it was found in."""
    found: dict[Image, Path] = {}
    for path in paths:
        files = list_images(path) if path.is_dir() else [path]
        if not files:
            raise InputError(
                f"{path} holds no images: give a folder that does, or the files themselves"
            )
        for file in files:
            name = file.relative_to(path if path.is_dir() else path.parent)
            found |= dict.fromkeys(cast(list[Image], pages_of(file)), name)
    return found


def attempt(function: Callable[[list[Any]], list[Record]], images: list[Image]) -> list[Record]:
    """`function`'s record of each image, with its path. One that cannot be read has an error."""
    try:
        found = dict(zip(images, function(images), strict=True))
    except ImageError as error:  # which is rare, so files are checked only now
        faults = {i: error.reason if str(i) == error.args[0] else _fault(i) for i in images}
        if not any(faults.values()):
            raise
        found = {image: {"error": fault} for image, fault in faults.items() if fault}
        if readable := [image for image in images if image not in found]:
            found |= zip(readable, attempt(function, readable), strict=True)
    return [_place(image) | found[image] for image in images]


def killed(image: Image) -> Record:
    return _place(image) | {"error": KILLED}


def title(record: Record) -> str:
    return record["path"] + (f", page {record['page']}" if "page" in record else "")


def output_names(
    images: dict[Image, Path], folder: Path | None, endings: Sequence[str], force: bool
) -> dict[Image, list[Path]]:
    """Where each image's pictures go. No two share a name, and nothing is overwritten unasked."""
    if not folder:
        return {}
    require_writable(folder)
    seen: Counter[str] = Counter()
    names = {}
    for image, name in images.items():
        seen[str(name).casefold()] += 1
        number = seen[str(name).casefold()]
        stem = f"{name}.{number}" if number > 1 else name
        names[image] = [vacant(folder / f"{stem}.{ending}", force) for ending in endings]
    return names


def successes(records: Iterable[Record], as_json: bool) -> Iterator[Record]:
    """The records left to print as text.

    Failures are named as they come, and make the exit status 1.
    """
    failed = False
    for record in records:
        if "error" in record:
            failed = True
            complain(f"{title(record)}: {record['error']}")
        if as_json:
            tqdm.write(json.dumps(record))
        elif "error" not in record:
            yield record
    if failed:
        sys.exit(1)


def _place(image: Image) -> Record:
    if isinstance(image, Sheet):
        return {"path": str(image.file), "page": image.page}
    return {"path": str(image)}


def _fault(image: Image) -> str | None:
    try:
        load_image(image, 64)
    except ImageError as error:
        return error.reason
    return None
