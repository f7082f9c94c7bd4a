import io
import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
from importlib import metadata
from pathlib import Path
from unittest.mock import ANY

import pytest

from signsym.base import InputError
from signsym.config.params import Params, load_params, read_yaml
from signsym.config.profiles import with_profiles
from signsym.experiments import project as projects
from signsym.experiments.project import init
from tests.helpers import ROOT, signsym


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in files
        if not {".git", "__pycache__"} & set(path.parts)
    }


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


def git(folder, *arguments):
    return subprocess.run(["git", "-C", folder, *arguments], check=True, capture_output=True).stdout


def params(project):
    return load_params(project / "params.yaml")


@pytest.fixture(scope="module")
def fresh(tmp_path_factory):
    init(folder := tmp_path_factory.mktemp("fresh"), ["smoke"])
    return folder


@pytest.fixture
def project(fresh, tmp_path):
    return shutil.copytree(fresh, tmp_path / "project")


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    """A project that the first release's own code has made."""
    folder = tmp_path_factory.mktemp("released")
    try:
        archive = git(ROOT, "archive", "f1de708")
    except subprocess.CalledProcessError:
        pytest.skip("needs the first release's commit")
    with tarfile.open(fileobj=io.BytesIO(archive)) as code:
        code.extractall(folder / "code", filter="data")
    command = "from signsym.cli import main; main()"
    subprocess.run(
        [sys.executable, "-c", command, "init", "p", "--profile", "smoke", "--profile", "no-crops"],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(folder / "code")},
        check=True,
    )
    return folder / "p"


def test_a_new_project_is_whole_in_git(project):
    assert params(project) == with_profiles("smoke")
    assert git(project, "status", "--porcelain") == b""
    assert set(git(project, "ls-files").decode().split()) == contents(project).keys() - {".python"}
    assert git(project, "check-ignore", "dvc_plots/a.html", "data/mine").count(b"\n") == 2
    lines = (project / "requirements.txt").read_text().splitlines()
    assert all(re.fullmatch(r"[a-z0-9-]+==[\w.]+", line) for line in lines)
    pins = dict(line.split("==") for line in lines)
    assert all(pins[name] == metadata.version(name) for name in ("dvc", "numba", "llvmlite"))
    assert not {"signsym", "pytest", "torch"} & pins.keys()


def test_an_update_keeps_what_the_user_made(project):
    mine = ["profiles/mine.yaml", "stages/mine.py", "signsym/text/mine.py", "README.md"]
    for name in mine:
        (project / name).write_text("# mine\n")
    edit(project / "params.yaml", "trees: 10", "trees: 7 # enough")
    edit(project / ".gitignore", "/work\n", "/work\n/secret\n")
    expected = contents(project)
    (project / "work/check_setup").mkdir(parents=True)
    for number, profiles in ((1, []), (2, ["smoke"])):
        (project / "signsym/base.py").write_text(f"edit = {number}")
        said = init(project, profiles, update=True)
        assert (
            f"Your signsym/base.py is kept as {project}/replaced/{number}/signsym/base.py" in said
        )
        expected[f"replaced/{number}/signsym/base.py"] = b"edit = %d" % number
    found = contents(project)
    assert found == expected | {"replaced/.dvcignore": b"*\n", ".signsym.json": ANY}
    assert not (project / "work/check_setup").exists()


def test_unchanged_values_follow_the_defaults(project):
    manifest = json.loads((project / ".signsym.json").read_text())
    manifest["params"]["forest"] |= {"trees": 3, "gone": 1}  # as an earlier version had them
    (project / ".signsym.json").write_text(json.dumps(manifest))
    edit(project / "params.yaml", "trees: 10", "trees: 3 # mine\n  gone: 1")
    edit(project / "params.yaml", "pixels: 2000", "pixels: 2500")
    said = init(project, update=True)
    assert params(project) == with_profiles("smoke", {"forest": {"pixels": 2500}})
    assert "params.yaml: forest.trees was 3, and is now 10" in said
    assert "# mine" in (project / "params.yaml").read_text()


def test_only_what_is_newly_asked_for_overrules_an_edit(project, tmp_path):
    def forest(*profiles, **changes):
        init(project, profiles, update=True, changes={"forest": changes})
        found = params(project).forest
        return found.trees, found.seed, found.pixels

    own = tmp_path / "own.yaml"
    assert forest(trees=7, pixels=2500) == forest("smoke") == (7, 0, 2500)
    own.write_text("forest: {trees: 20, seed: 1}")
    assert forest(str(own)) == (20, 1, 2500)
    assert forest(trees=8, seed=5) == forest(str(own)) == (8, 5, 2500)
    own.write_text("forest: {trees: 20, seed: 2}")
    assert forest(str(own)) == (8, 2, 2500)
    own.unlink()
    assert forest() == (8, 2, 2500)
    assert params(project).study == "smoke-own"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"data": Path("absent")}, "does not exist"),
        ({"data": ROOT}, "holds data of its own"),
        ({"profiles": ["absent"]}, "no profile"),
        ({"changes": {"forest": {"tres": 1}}}, "did you mean trees"),
        ({"update": False}, "not empty"),
        ({}, "run is a folder"),
    ],
)
def test_a_refusal_changes_nothing(project, arguments, message):
    (project / "signsym/base.py").write_text("edited")
    (project / "data/sets").mkdir()
    (project / "run").unlink()
    (project / "run").mkdir()
    before = contents(project)
    with pytest.raises(InputError, match=message):
        init(project, **{"update": True} | arguments)
    assert contents(project) == before


def test_a_linked_library_is_not_written_through(project, tmp_path):
    (project / "signsym").rename(tmp_path / "library")
    (project / "signsym").symlink_to(tmp_path / "library")
    (tmp_path / "library/base.py").write_text("edited")
    with pytest.raises(InputError, match="leads out of the project"):
        init(project, update=True)


def test_own_modules_go_along(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text("import os\nfrom helper import read\n")
    Path("helper.py").write_text("def read(image): return []\n")
    Path("other.py").touch()
    signsym("init", tmp_path / "p", "--set", "reader.engine=mine:read", cwd=tmp_path)
    assert params(Path("p")).reader.engine == "mine:read"
    Path("p/mine.py").write_text("edited")
    init(Path("p"), update=True)
    assert sorted(path.name for path in Path("p").glob("*.py")) == ["helper.py", "mine.py"]
    assert Path("p/mine.py").read_text() == "edited"


def test_the_released_list_is_the_releases(released):
    listed = json.loads(projects.RELEASED.read_text())
    written = {".gitignore", ".python", "params.yaml", ".dvc/config", ".dvc/.gitignore"}
    made = contents(released)
    assert listed["files"] == {name: projects.digest(made[name]) for name in made.keys() - written}
    assert listed["defaults"] == read_yaml(released.parent / "code/params.yaml")
    assert listed["profiles"] == {p.stem: read_yaml(p) for p in released.glob("profiles/*")}


@pytest.mark.parametrize("committed", [False, True])
def test_a_released_project_is_updated(released, fresh, tmp_path, committed):
    project = shutil.copytree(released, tmp_path / "project")
    (project / "data/demo/symbols").mkdir(parents=True)
    mine = ["stages/mine.py", "data/demo/symbols/mine.png"]
    edited = ["signsym/params.py", "signsym/base.py", "dvc.yaml"]
    for name in mine + edited:
        (project / name).write_text("# mine\n")
    edit(project / "params.yaml", "trees: 10", "trees: 7 # enough")
    edit(project / "params.yaml", "  folds: 2", "  folds: 5")
    theirs = (project / "params.yaml").read_bytes()
    if committed:
        git(project, "add", ".")
        git(project, "commit", "--no-gpg-sign", "--message", "Mine")
    init(project, update=True)

    found, new = contents(project), contents(fresh)
    kept = mine + [f"replaced/1/{name}" for name in edited]
    assert all(found.pop(name) == b"# mine\n" for name in kept)
    assert found.pop("replaced/1/params.yaml") == theirs
    assert found.keys() - {"replaced/.dvcignore"} == new.keys()
    assert {n for n in new if found[n] != new[n]} == {"params.yaml", ".gitignore", ".signsym.json"}
    changes = {"forest": {"trees": 7, "folds": 5}}  # folds has moved from text_study
    assert params(project) == with_profiles(["smoke", "no-crops"], changes)
    assert read_yaml(project / "params.yaml").keys() == Params.model_fields.keys()
    assert b"trees: 7 # enough" in found["params.yaml"]
    assert b"data/demo" not in found["params.yaml"] + found["dvc.yaml"]
