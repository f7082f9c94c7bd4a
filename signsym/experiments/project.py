"""Write or update a DVC project that runs the pipeline, with its own copy of the library."""

import contextlib
import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from signsym.base import InputError
from signsym.config.components import is_own, module_of
from signsym.config.params import PACKAGE, PIPELINE, Params, migrate, read_yaml, validate
from signsym.config.profiles import Changes, overlay
from signsym.experiments import project_params as parameters
from signsym.experiments.project_files import Content, digest, files_below, is_edited, replace_files
from signsym.experiments.project_needs import own_modules, pinned_requirements
from signsym.experiments.project_params import Stack, differing, flat
from signsym.io.files import load_text, require_writable, write_whole

COPIED = ("stages", "profiles", "dvc.yaml", "run", ".dvcignore", ".gitattributes")
MANIFEST = ".signsym.json"
# The files and parameters of the first release, whose projects have no manifest.
RELEASED = Path(__file__).with_name("project_released.json")
IGNORED = (
    "/work /data/* !/data/README.md /reports/latest/ /dvc_plots/ /.python /.venv/ __pycache__/"
)
DVC_CONFIG = """\
[core]
    analytics = false
    check_update = false
[cache]
    type = "reflink,hardlink,copy"
"""


class Manifest(NamedTuple):
    """What was last written to a project. Whatever differs from it is the user's."""

    files: dict[str, str]  # their digests
    profiles: Stack
    params: dict[str, Any]  # the defaults under those profiles


def init(
    folder: Path,
    profiles: Sequence[str] = (),
    data: Path | None = None,
    update: bool = False,
    changes: Changes | None = None,
) -> list[str]:
    """Write a project, with `profiles` and then `changes` laid over the default parameters.

    `data` is a folder of data sets, which is linked as data/sets. With `update`, an earlier
    project gets today's code, and keeps its user's parameters and files. A refusal changes
    nothing. Returns what the user should be told, in sentences.
    """
    earlier = (folder / "stages" / "check_setup.py").is_file() and (folder / ".dvc").is_dir()
    _require_place(folder, earlier, update, data)
    named = parameters.stack_of(profiles)
    before = _read_manifest(folder) if earlier else Manifest({}, {}, {})
    theirs = _read_params(folder)
    with contextlib.chdir(folder if earlier else "."):  # where the data's paths start
        base, values = _merged(migrate(theirs), before, named, changes)
    params = validate(values, str(folder / "params.yaml") if theirs else "settings")
    was, now = flat(theirs), flat(values)
    asked = str([named, changes])  # a module named earlier may have been edited in the project
    modules = own_modules(
        module_of(package, name)
        for package, name in params.components()
        if is_own(name) and name in asked
    )

    files = _code() | {"params.yaml": parameters.dumped(values)}
    starters: dict[str, Content] = {
        "README.md": Path(__file__).with_name("project_readme.md"),
        "requirements.txt": pinned_requirements("best" if _needs_best(params) else "").encode(),
    }
    if not (folder / "data").is_symlink():
        starters["data/README.md"] = PIPELINE / "data" / "README.md"
    digests = {name: digest(content) for name, content in (files | starters).items()}
    kept = [name for name in starters if is_edited(folder, name, before.files)]
    files |= {name: folder / name if name in kept else starters[name] for name in starters}
    if theirs and is_edited(folder, "params.yaml", before.files):
        parameters.rewrite(theirs, values)
        unchanged = now == flat(_read_params(folder))
        files["params.yaml"] = folder / "params.yaml" if unchanged else parameters.dumped(theirs)
    manifest = Manifest(digests, before.profiles | named, base)
    records = {
        ".gitignore": _gitignore(folder / ".gitignore"),
        ".python": os.fsencode(sys.executable),
        MANIFEST: json.dumps(manifest._asdict(), indent=1).encode(),  # last, once it is true
    }
    expendable = {name: digest(folder / name) for name in records if (folder / name).is_file()}

    done = replace_files(folder, files | modules | records, before.files | expendable)
    shutil.rmtree(folder / "work" / "check_setup", ignore_errors=True)  # look at the machine afresh
    if data:
        _link(folder / "data" / "sets", data)
    notes = [f"Copied {name} into the project" for name in modules]
    if not earlier:
        _start_repository(folder)
        return notes
    notes += [f"Your {name} is left as it is" for name in kept]
    changed = {key: value for key, value in differing(now, was).items() if key in was}
    notes += [f"params.yaml: {key} was {was[key]}, and is now {now[key]}" for key in changed]
    if added := now.keys() - was.keys():
        notes.append(f"params.yaml: added {', '.join(sorted(added))}")
    return done + notes


def _require_place(folder: Path, earlier: bool, update: bool, data: Path | None) -> None:
    if folder.resolve() == PIPELINE.resolve():
        raise InputError(
            f"{folder} is the project that this signsym runs from: choose another folder"
        )
    if folder.exists() and not (update and earlier) and (folder.is_file() or any(folder.iterdir())):
        remedy = "--update gives it today's code" if earlier else "choose a new folder"
        raise InputError(f"{folder} is not empty: {remedy}")
    if not shutil.which("git"):
        raise InputError("DVC needs git, which is not installed: run sudo apt-get install git")
    link = folder / "data" / "sets"
    if data and not data.is_dir():
        raise InputError(f"the data folder {data} does not exist")
    if data and link.resolve() != data.resolve():
        if link.exists() and not link.is_symlink():
            raise InputError(f"{link} holds data of its own: move it away, or leave out --data")
        require_writable(link.parent)


def _read_params(folder: Path) -> Any:
    path = folder / "params.yaml"
    values = read_yaml(path, comments=True) if path.is_file() else None
    if not isinstance(values, dict | None):
        raise InputError(f"{path} should be sections of key: value: mend or remove it")
    return values or {}


def _read_manifest(folder: Path) -> Manifest:
    if (folder / MANIFEST).is_file():
        try:
            return Manifest(**json.loads(load_text(folder / MANIFEST)))
        except (ValueError, TypeError) as error:
            raise InputError(f"{folder / MANIFEST} is damaged: restore it with git") from error
    released = json.loads(RELEASED.read_bytes())
    # Its study is its profiles' names, joined by hyphens, unless the user has renamed it.
    known, study = "|".join(released["profiles"]), str(_read_params(folder).get("study"))
    names = re.findall(known, study) if re.fullmatch(f"(({known})(-|$))+", study) else []
    values = released["defaults"] | ({"study": study} if names else {})
    for name in names:
        parameters.assign(values, flat(released["profiles"][name]))
    return Manifest(released["files"], dict.fromkeys(names), values)


def _merged(
    theirs: Any, before: Manifest, named: Stack, changes: Changes | None
) -> tuple[Any, Any]:
    """The defaults under all the project's profiles, and those under the user's values."""
    stack = before.profiles | named
    base, values = (parameters.under(parameters.defaults(), stack) for _ in range(2))
    edits = differing(flat(theirs), flat(migrate(before.params)))
    # Only what a profile newly asks for overrules an edit.
    for name, own in named.items():
        asked = flat(parameters.under({}, {name: own}))
        if name in before.profiles:
            asked = differing(flat(own or {}), flat(before.profiles[name] or {}))
        edits = {key: value for key, value in edits.items() if key not in asked or key == "study"}
    parameters.assign(values, edits)
    return base, overlay(values, [], changes)


def _code() -> dict[str, Content]:
    files: dict[str, Content] = {
        name: path
        for name, path in files_below(PACKAGE, "signsym").items()
        if not name.startswith("signsym/pipeline/")
    }
    for name in COPIED:
        files |= files_below(PIPELINE / name, name)
    return files


def _needs_best(params: Params) -> bool:
    named = {name for _, name in params.components()} & {"ppocr", "rapidocr", "network"}
    return bool(named or params.embedding.model)


def _gitignore(path: Path) -> bytes:
    """The user's lines stay. git would not look for the README below an ignored /data/."""
    lines = load_text(path).splitlines() if path.is_file() else []
    lines = ["/data/*" if line == "/data/" else line for line in lines]
    lines += [line for line in IGNORED.split() if line not in lines]
    return "".join(f"{line}\n" for line in lines).encode()


def _link(link: Path, target: Path) -> None:
    if link.resolve() != target.resolve():
        relative = os.path.relpath(target.resolve(), link.parent.resolve())
        link.unlink(missing_ok=True)
        link.symlink_to(relative)


def _start_repository(folder: Path) -> None:
    """Experiments and `dvc metrics diff` need a first commit to start from."""
    write_whole(folder / ".dvc" / "config", DVC_CONFIG)
    write_whole(folder / ".dvc" / ".gitignore", "/config.local\n/tmp\n/cache\n")

    def git(*arguments: str, check: bool = True) -> bytes:
        return subprocess.run(
            ["git", "-C", folder, *arguments], check=check, capture_output=True
        ).stdout

    git("init")
    for key, value in (("user.name", "signsym"), ("user.email", "signsym@localhost")):
        if not git("config", key, check=False):  # DVC cannot save an experiment without them
            git("config", key, value)
    git("add", ".")
    git("commit", "--no-gpg-sign", "--no-verify", "--message", "Start a signsym project")
