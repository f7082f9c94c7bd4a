import pytest

from signsym.base import InputError
from signsym.config.params import Params, load_params, read_yaml, with_profiles
from tests.helpers import ROOT

TEXT = (ROOT / "params.yaml").read_text()


def test_params_yaml_lists_exactly_the_defaults():
    assert read_yaml(ROOT / "params.yaml") == Params().model_dump(mode="json")


def test_profiles_stack():
    params = with_profiles(path.stem for path in sorted((ROOT / "profiles").glob("*.yaml")))
    assert (params.reader.engine, params.symbols.train, params.forest.trees) == (
        "ppocr",
        "data/sets/solva",
        10,
    )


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
        ("rule: vote", "rule: poll", "lattice.rule is 'poll', but should be 'vote' or 'walk'"),
        ("scales: [6]", "scales: 6", "surf.scales should be a list"),
        ("  train: 2", "  train: 10", "splits.train must be below degrade.images"),
        ("  trees: 100", "\ttrees: 100", ", line "),
    ],
)
def test_a_fault_gives_one_line(tmp_path, old, new, message):
    (tmp_path / "p.yaml").write_text(TEXT.replace(old, new))
    with pytest.raises(InputError) as error:
        load_params(tmp_path / "p.yaml")
    assert message in str(error.value) and "\n" not in str(error.value)
