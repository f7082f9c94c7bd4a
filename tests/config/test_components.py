"""A user's function in each place, through the commands."""

import numpy as np
import pytest

from signsym import InputError, load_model
from signsym.io.files import write_whole
from signsym.io.images import encode
from tests.helpers import records, refusal, sign, signsym

MINE = """
import pathlib, cv2, signsym
pathlib.Path("imported").touch()

def read(image):
    return [signsym.Word(f"{image.shape[1]}px", (10, 20, 30, 40), 0.5)]

def colour(image):
    return image.mean(axis=(0, 1))

def pixels(symbol):
    return cv2.resize(symbol, (16, 16), interpolation=cv2.INTER_AREA).ravel()
"""


@pytest.fixture(autouse=True)
def mine(tmp_path, monkeypatch):
    write_whole(tmp_path / "mine.py", MINE)
    monkeypatch.chdir(tmp_path)


def test_a_reader_gets_the_whole_image_in_workers_too(tmp_path):
    write_whole(tmp_path / "mine.yaml", "reader:\n  engine: mine:read\n")
    for i in range(9):
        write_whole(tmp_path / f"signs/{i}.png", encode(np.zeros((100, 3000), np.uint8)))
    found = records(signsym("read", "signs", "--json", "--profile", "mine.yaml", SIGNSYM_JOBS="2"))
    assert [(r["text"], r["words"][0]["box"]) for r in found] == [("3000px", [10, 20, 30, 40])] * 9


@pytest.mark.parametrize(
    ("assignment", "message"),
    [
        ("reader.engine=absent:read", "no module absent"),
        ("reader.engine=mine:absent", "no function absent"),
        ("reader.engine=builtins:list", "should return signsym.Word"),
        ("reader.enigne=x", "did you mean engine"),
        ("engine", "SECTION.KEY=VALUE"),
    ],
)
def test_a_wrong_name_is_one_line(tmp_path, assignment, message):
    write_whole(tmp_path / "a.png", encode(sign()))
    assert message in refusal("read", "a.png", "--set", assignment)


def test_a_photo_feature(tmp_path):
    for i, (name, paper) in enumerate([("red", (200, 30, 30)), ("blue", (30, 30, 200))] * 3):
        write_whole(
            tmp_path / f"photos/{name}/{i}.png",
            encode(sign("", paper=paper) + np.uint8(i)),
        )
    changes = "--set", "look.feature=mine:colour", "--set", "reader.engine=mine:read"
    signsym("train", "photos", "photos", "-o", "m", *changes)
    allow = "--allow", "mine:colour", "--allow", "mine:read"
    found = records(signsym("predict", "m", "photos", "--json", *allow))
    assert [record["label"] for record in found] == ["blue"] * 3 + ["red"] * 3


def test_a_descriptor_and_a_classifier_which_the_model_runs_only_if_allowed(tmp_path, legend):
    names = {"descriptor": "mine:pixels", "classifier": "sklearn.ensemble:ExtraTreesClassifier"}
    changes = [
        part for key, name in names.items() for part in ("--set", f"recogniser.{key}={name}")
    ]
    signsym("train", "symbols", legend, "-o", "m", "--profile", "smoke", *changes)
    (tmp_path / "imported").unlink()
    assert "--allow mine:pixels" in refusal("predict", "m", legend)
    with pytest.raises(InputError, match="would run the function sklearn"):
        load_model("m", allow=["mine:pixels"])
    assert not (tmp_path / "imported").exists()
    allow = [part for name in names.values() for part in ("--allow", name)]
    found = records(signsym("predict", "m", legend, "--json", *allow))
    assert [record["label"] for record in found] == sorted(path.stem for path in legend.iterdir())
