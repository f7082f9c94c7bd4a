"""Check parameters, data and programs before any result is touched, and note their state.

It runs on every `dvc repro`, because DVC sees neither an upgraded library nor data that a
queued experiment's copy lacks. What it writes changes only when they do.
"""

import hashlib
import json
from pathlib import Path

from signsym.base import InputError
from signsym.config.data import is_demo, locate
from signsym.config.params import load_params, read_yaml
from signsym.io.folders import list_files
from signsym.runtime.environment import (
    library_versions,
    require_embedder,
    require_reader,
    require_tesseract,
)


def main(out: Path) -> None:
    params, written = load_params(), read_yaml(Path("params.yaml"))
    if missing := [name for name, _ in params if name not in written]:
        raise InputError(f"params.yaml: the section {missing[0]} is missing")
    scenes, photos, symbols = params.scenes, params.photos, params.symbols
    states = {
        "libraries": library_versions(),
        "ocr": {"tesseract": require_tesseract(params.ocr.language)},
        "reader": require_reader(params.reader.engine, params.ocr.language),
        "embedding": require_embedder(params.embedding.model),
        "scenes": [survey("scenes.path", scenes.path), survey("", f"{Path(scenes.path)}-masks")],
        "photos": [
            survey("photos.path", photos.path),
            survey("photos.transcripts", photos.transcripts, file=True),
        ],
        "symbols": [survey("symbols.train", symbols.train), survey("symbols.test", symbols.test)],
    }
    for name, state in states.items():
        (out / f"{name}.json").write_text(json.dumps(state, indent=1))


def survey(key: str, path: str, file: bool = False) -> str:
    """A digest of the names, sizes and times of a slot's files. One with a `key` must exist."""
    if not path or (
        is_demo(path) and Path(path).name in ("scenes", "scenes-masks", "photos", "symbols")
    ):
        return ""
    root = locate(path)
    if not (root.is_file() if file else root.is_dir()):
        if key:
            hint = (
                f"; run signsym data get {root.name}, or see docs/data.md"
                if Path(path).parts[:2] == ("data", "sets")
                else ""
            )
            raise InputError(
                f"params.yaml: {key} is {path}, but there is no such "
                f"{'file' if file else 'folder'}{hint}"
            )
        return ""
    stats = (
        (str(found.relative_to(root)), found.stat())
        for found in ([root] if file else list_files(root))
        if found.exists()
    )
    return hashlib.sha256(
        ascii([(name, stat.st_size, stat.st_mtime_ns) for name, stat in stats]).encode()
    ).hexdigest()
