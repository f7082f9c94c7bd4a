"""What lies outside the project's history: data, programs, libraries, and a user's modules.

DVC watches them through links in work/inputs. It could not depend on them directly, since their
places differ between machines, and a queued experiment's copy lacks the data.
"""

import os
import shutil
import sysconfig
from pathlib import Path

from signsym.base import InputError
from signsym.config.data import is_demo, locate
from signsym.config.params import Params
from signsym.experiments.pipeline.fingerprints import code_of
from signsym.experiments.pipeline.stage import WORK, declared
from signsym.runtime.environment import language_files

LINKS = WORK / "inputs"
FILES = ("scenes.predictions", "photos.transcripts")  # the other slots are folders
SLOTS = ("scenes.path", "photos.path", "symbols.train", "symbols.test", *FILES)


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
    weights = Path(params.embedding.model)
    targets = data_of(params) | {
        "languages": language_files(params.ocr.language)[0].parent,
        "tesseract": Path(str(shutil.which("tesseract"))),
        "libraries": Path(sysconfig.get_path("purelib")),  # .dvcignore leaves only their versions
    }
    if params.embedding.model and weights.is_dir():
        targets["weights"] = weights
    for name, entry in declared().items():
        for file in code_of(name, params.only(entry.get("params", ()))):
            if file.parts[0] not in ("signsym", "stages"):
                targets[f"modules/{'.'.join(file.parts).strip('/.')}"] = file
    shutil.rmtree(LINKS, ignore_errors=True)  # this follows no link
    (LINKS / "modules").mkdir(parents=True)
    for name, target in targets.items():
        (LINKS / name).symlink_to(
            os.path.relpath(target.resolve(), (LINKS / name).parent.resolve())
        )
    for name in {*SLOTS, "scenes.masks", "weights", "modules/none"} - targets.keys():
        (LINKS / name).write_text("Not in use.\n")  # DVC would miss it, or warn if it were empty
