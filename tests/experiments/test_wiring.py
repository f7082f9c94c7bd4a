"""dvc.yaml and the fingerprints against what the stages really import."""

import json
import sys
from pathlib import Path

import pytest

from signsym.config.params import Params, read_yaml
from signsym.experiments.pipeline.fingerprints import code_of
from signsym.experiments.pipeline.states import fingerprints
from signsym.io.files import write_whole
from tests.helpers import ROOT, run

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


@pytest.fixture(autouse=True)
def in_the_project(monkeypatch):
    monkeypatch.chdir(ROOT)


def test_the_stages_are_few_and_have_their_folder_to_themselves():
    assert {path.stem for path in ROOT.glob("stages/[!_]*.py")} == set(STAGES)
    assert len(STAGES) <= 38


def test_a_fingerprint_covers_the_real_imports():
    for stage, files in json.loads(run(sys.executable, "-c", IMPORTS, *STAGES).stdout).items():
        assert set(map(Path, files)) <= set(code_of(stage, Params().only([]))), stage


def test_a_fingerprint_covers_the_chosen_components_and_no_others():
    def readers(name):
        params = Params().but(reader={"engine": name}).only(["reader"])
        return {file.stem for file in code_of("recognise_text", params) if "readers" in file.parts}

    assert readers("border_seeds") - readers("tesseract") == {"border_seeds"}


def test_new_weights_in_a_local_folder_change_the_fingerprint(tmp_path):
    params = Params().but(embedding={"model": str(tmp_path)}, look={"feature": "pyramid"})
    found = []
    for weights in ("old", "new"):
        write_whole(tmp_path / "model.safetensors", weights)
        found.append(fingerprints(params))
    changed = {stage for stage in STAGES if found[0][stage] != found[1][stage]}
    assert changed == {"count_bigrams", "learn_vocabulary", "build_pyramids", "classify_photos"}


def test_every_stage_waits_for_its_fingerprint_and_writes_where_no_user_would():
    for name, stage in list(STAGES.items())[2:]:
        assert f"work/take_fingerprints/{name}.json" in stage["deps"]
        assert "metrics" in stage or stage["outs"] in ([f"work/{name}"], ["reports/latest"])


def test_dvc_neither_reports_nor_checks_for_updates():
    config = (ROOT / ".dvc/config").read_text()
    assert "analytics = false" in config and "check_update = false" in config
