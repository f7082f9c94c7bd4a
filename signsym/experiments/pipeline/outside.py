"""What lies outside the project's history: data, programs, libraries, and a user's modules.

DVC watches them through links in work/inputs. It could not depend on them directly, since their
places differ between machines, and a queued experiment's copy lacks the data.
"""

import os
import shutil
from pathlib import Path

from signsym.base import InputError
from signsym.config.data import is_demo, locate
from signsym.config.params import Params
from signsym.experiments.pipeline.fingerprints import code_of
from signsym.experiments.pipeline.stage import WORK, declared
from signsym.runtime.environment import language_files, version_files

LINKS = WORK / "inputs"
FILES = ("scenes.predictions", "photos.transcripts")  # the other slots are folders
SLOTS = (
    "scenes.path",
    "photos.path",
    "symbols.train",
    "symbols.test",
    "sheets.legend",
    "sheets.path",
    *FILES,
)


def data_of(params: Params) -> dict[str, Path]:
    """Where each slot's data lies, unless it is generated. What is missing is an error."""
    values, found = params.flat(), {}
    for key in (key for key in SLOTS if values[key] and not is_demo(values[key])):
        found[key] = path = locate(values[key])
        if not (path.is_file() if key in FILES else path.is_dir()):
            known = Path(values[key]).is_relative_to("data/sets")
            raise InputError(
                f"params.yaml: {key} is {values[key]}, but there is no such "
                + ("file" if key in FILES else "folder")
                + (f"; run signsym data get {path.name}, or see docs/data.md" if known else "")
            )
    if "scenes.path" in found and (masks := Path(f"{found['scenes.path']}-masks")).is_dir():
        found["scenes.masks"] = masks
    return found


def link_inputs(params: Params) -> None:
    values, weights = params.flat(), Path(params.embedding.model)
    # What the project names by a relative path is linked so too, and may move with it.
    targets = {
        key: path if Path(values.get(key, "")).is_absolute() else Path(os.path.relpath(path))
        for key, path in data_of(params).items()
    }
    if params.embedding.model and weights.is_dir():
        targets["weights"] = weights
    programs = [*language_files(params.ocr.language), Path(str(shutil.which("tesseract")))]
    modules = {
        file
        for name, entry in declared().items()
        for file in code_of(name, params.only(entry.get("params", ())))
        if file.parts[0] not in ("signsym", "stages")
    }
    for file in (*programs, *version_files(), *modules):
        targets[f"files/{'.'.join(file.parts).strip('/.')[-200:]}"] = file
    shutil.rmtree(LINKS, ignore_errors=True)  # this follows no link
    (LINKS / "files").mkdir(parents=True)
    for name, target in targets.items():
        link = LINKS / name
        link.symlink_to(target if target.is_absolute() else os.path.relpath(target, link.parent))
    for name in {*SLOTS, "scenes.masks", "weights"} - targets.keys():
        (LINKS / name).write_text("Not in use.\n")  # DVC would miss it, or warn if it were empty
