import re
from operator import attrgetter

import pytest

from signsym.base import InputError
from signsym.config.params import Params, load_params, read_yaml
from signsym.config.profiles import assigned, with_profiles
from tests.helpers import ROOT

TEXT = (ROOT / "params.yaml").read_text()


def test_params_yaml_lists_exactly_the_defaults():
    assert read_yaml(ROOT / "params.yaml") == Params().model_dump(mode="json")


def test_profiles_stack_and_changes_come_last(tmp_path):
    (tmp_path / "my way.yaml").write_text("forest:\n  trees: 7\n  seed: 3\n")
    changes = assigned(["forest.seed = 5", "surf.scales=[3, 6]", "symbols.train=2024"])
    params = with_profiles(["best", "smoke", tmp_path / "my way.yaml"], changes)
    assert (params.reader.engine, params.forest.trees, params.forest.seed) == ("ppocr", 7, 5)
    assert (params.surf.scales, params.symbols.train) == ((3, 6), "2024")
    assert params.study == "best-smoke-my_way"


@pytest.mark.parametrize("path", sorted((ROOT / "profiles").glob("*.yaml")), ids=lambda p: p.stem)
def test_each_profile_is_valid_and_changes_something(path):
    assert with_profiles(path.stem).changes() or path.stem in ("no-crops", "sheets")


def test_only_the_profile_knows_the_word_literal():
    packages = ("text", "photos", "symbols", "lattice", "learning")
    files = [file for name in packages for file in (ROOT / "signsym" / name).rglob("*.py")]
    assert files and [f for f in files if re.search(r"\bliteral\b", f.read_text())] == []


def test_the_first_params_yaml_keeps_every_value(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    first = ROOT / "tests/stored/params-format-1.yaml"
    moved = {"photos.literal": "photos.choices", "text_study.folds": "forest.folds"}
    now = load_params(first).flat()
    for section, values in read_yaml(first).items():
        for key, value in values.items() if section != "study" else ():
            name = f"{section}.{key}"
            if isinstance(value, str):
                value = value.replace("data/demo", "work/generate_demo")
            assert now[moved.get(name, name)] == value, name


def test_a_folder_of_the_users_where_the_demo_was_stays_theirs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "data/demo/symbols").mkdir(parents=True)
    params = load_params(ROOT / "tests/stored/params-format-1.yaml")
    assert params.symbols.train == "data/demo/symbols"


def test_a_stage_cannot_read_a_parameter_that_it_does_not_list():
    params = Params().only(["forest", "surf.clean"]).but(surf={"clean": False})
    assert (params.forest.trees, params.surf.clean) == (100, False)
    for name in ("ocr.language", "surf.root"):
        with pytest.raises(AttributeError):
            attrgetter(name)(params)


def test_a_file_from_windows_and_a_number_as_dvc_reads_it(tmp_path):
    text = TEXT.replace("threshold: 0.05", "threshold: 5e-2").replace("\n", "\r\n\r\n")
    (tmp_path / "p.yaml").write_bytes(b"\xef\xbb\xbf" + text.encode())
    assert load_params(tmp_path / "p.yaml") == Params()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("  trees:", "  tres:", "forest.tres is not a parameter; did you mean trees?"),
        ("\nforest:", "\nForest:", "Forest is not a parameter; did you mean forest?"),
        (
            "threshold: 0.05",
            "threshold: 5",
            "background.threshold is 5, but should be less than or equal to 1",
        ),
        (
            "threshold: 0.05",
            "threshold: 0,05",
            "background.threshold is '0,05', but should be a valid number",
        ),
        ("detector: harris", "detector: x", "detector is 'x', but should be 'harris' or 'random'"),
        ("engine: tesseract", "engine: abbyy", "'abbyy', but should be one of border_seeds, "),
        ("costs: [0.1, 1, 10]", "costs: 6", "svm.costs should be a list"),
        ("  train: 2", "  train: 10", "splits.train must be below degrade.images"),
        ("  trees: 100", "\ttrees: 100", ", line "),
    ],
)
def test_a_fault_gives_one_line(tmp_path, old, new, message):
    (tmp_path / "p.yaml").write_text(TEXT.replace(old, new))
    with pytest.raises(InputError) as error:
        load_params(tmp_path / "p.yaml")
    assert message in str(error.value) and "\n" not in str(error.value)
