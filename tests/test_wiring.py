"""dvc.yaml against what the stages really import and take."""

import importlib
import inspect
import json
import sys

from signsym.params import Params, read_yaml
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


def test_params_are_exactly_what_each_stage_is_given():
    for name, stage in STAGES.items():
        taken = inspect.signature(importlib.import_module(f"stages.{name}").main).parameters
        sections = {
            key: value.annotation for key, value in taken.items() if key in Params.model_fields
        }
        assert sections == {
            key: Params.model_fields[key].annotation for key in stage.get("params", ())
        }


def test_every_stage_waits_for_the_check_and_only_cheap_ones_go_uncached():
    for name, stage in STAGES.items():
        assert name == "check_setup" or "work/check_setup/libraries.json" in stage["deps"]
        assert ("metrics" in stage) == name.endswith("_metrics")


def test_dvc_neither_reports_nor_checks_for_updates():
    config = (ROOT / ".dvc/config").read_text()
    assert "analytics = false" in config and "check_update = false" in config
