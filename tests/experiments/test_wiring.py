"""dvc.yaml against what the stages really import and take."""

import importlib
import inspect
import json
import sys

from signsym.config.params import GROUPS, Params, read_yaml
from signsym.config.settings import Settings
from stages.__main__ import argument
from tests.helpers import ROOT, run
from tools.wire import pipeline

STAGES = read_yaml(ROOT / "dvc.yaml")["stages"]
# Imports each stage afresh, and prints the project's files that came with it.
IMPORTS = """
import importlib, json, os, sys
found, ours = {}, lambda: [n for n in sys.modules if n.split(".")[0] in ("signsym", "stages")]
for stage in sys.argv[1:]:
    for name in ours():
        del sys.modules[name]
    importlib.import_module("stages." + stage)
    found[stage] = [os.path.relpath(sys.modules[name].__file__) for name in ours()]
print(json.dumps(found))
"""


def test_dvc_yaml_is_up_to_date():
    assert (ROOT / "dvc.yaml").read_text() == pipeline(), "run python -m tools.wire"


def test_deps_are_exactly_the_real_imports():
    names = [name for name in STAGES if name != "check_setup"]
    for stage, files in json.loads(
        run(sys.executable, "-c", IMPORTS, *names, cwd=ROOT).stdout
    ).items():
        imported = {
            "signsym/lattice" if file.startswith("signsym/lattice/") else file for file in files
        }
        listed = {dep for dep in STAGES[stage]["deps"] if dep.endswith((".py", "signsym/lattice"))}
        assert {file for file in imported if not file.endswith("__init__.py")} == listed, stage


def test_a_parameter_reaches_exactly_the_stages_that_list_its_section():
    changed = Params().but(
        features={"step": 9},
        background={"erode": 1},
        lines={"contrast": 1},
        ocr={"reread": False},
        reader={"sides": (64,)},
        surf={"root": False},
        dictionary={"soft": 2},
        lattice={"rule": "walk"},
    )
    for name, stage in STAGES.items():
        given = {}
        main = importlib.import_module(f"stages.{name}").main
        for key, taken in inspect.signature(main).parameters.items():
            value = argument(key, changed)
            assert isinstance(value, taken.annotation), (name, key)
            if key in GROUPS:
                given |= dict(set(value) - set(type(value)()))
            elif isinstance(value, Settings):
                given[key] = value
        assert given == {key: getattr(changed, key) for key in stage.get("params", ())}, name


def test_every_stage_waits_for_the_check_and_only_cheap_ones_go_uncached():
    for name, stage in STAGES.items():
        assert name == "check_setup" or "work/check_setup/libraries.json" in stage["deps"]
        assert ("metrics" in stage) == name.endswith("_metrics")


def test_dvc_neither_reports_nor_checks_for_updates():
    config = (ROOT / ".dvc/config").read_text()
    assert "analytics = false" in config and "check_update = false" in config
