import csv
import io
import json
import pickle
import shutil
import sys
import zipfile

import numpy as np
import pytest
from sklearn.model_selection import cross_val_score

from signsym import InputError, PhotoClassifier, SymbolClassifier, load_model
from signsym.datasets.demo_symbols import SYMBOLS, draw_symbol
from signsym.datasets.painting import clutter, photograph
from signsym.io.files import write_whole
from signsym.io.images import encode, load_image
from signsym.lattice import write_context
from tests.helpers import ROOT, records, refusal, run, sign, signsym
from tests.lattice.test_lattice import TABLE_I


def shop(word, seed):
    rng = np.random.default_rng(seed)
    image = clutter(rng, 640, 480)
    image[170:300, 80:600] = sign(word)[170:300, 80:600]
    return photograph(image, rng)


def test_help_imports_nothing_heavy():
    code = "import sys, signsym.cli; print(*{'numpy', 'cv2', 'pydantic', 'dvc'} & set(sys.modules))"
    assert run(sys.executable, "-c", code).stdout.strip() == ""


def test_read_names_a_bad_file_and_goes_on(tmp_path):
    write_whole(tmp_path / "a cut.jpg", encode(sign(), ".jpg")[:2000])
    write_whole(tmp_path / "bé.PNG", encode(sign()))
    done = signsym("read", tmp_path, tmp_path / "absent.png", "--json", status=1)
    cut, good, absent = records(done)
    assert (good["text"], len(good["words"][0]["box"])) == ("BAKERY", 4)
    assert "damaged" in cut["error"] and "No such file" in absent["error"]
    assert len(done.stderr.splitlines()) == 2 and "a cut.jpg" in done.stderr


def test_read_saves_pictures_but_never_over_others(tmp_path):
    for name, word in (("a/x.png", "OPEN"), ("b/x.png", "SHUT")):
        write_whole(tmp_path / name, encode(sign(word)))
    command = "read", tmp_path / "a/x.png", tmp_path / "b/x.png", "--save", tmp_path / "out"
    assert [line.split()[-1] for line in signsym(*command).stdout.splitlines()] == ["OPEN", "SHUT"]
    assert len(list((tmp_path / "out").iterdir())) == 4
    assert load_image(tmp_path / "out/x.png.text.png")[0, 0].tolist() == [128] * 3
    assert "--force" in refusal(*command)


def test_each_refusal_is_one_line_with_the_remedy(tmp_path, legend):
    (tmp_path / "empty").mkdir()
    shutil.copytree(legend, tmp_path / "one/door")
    model = tmp_path / "m"
    assert "apt-get install tesseract-ocr" in refusal("read", legend, PATH=str(tmp_path))
    assert "install tesseract-ocr-chi-tra" in refusal("read", legend, "--language", "eng+chi_tra")
    assert "holds no images" in refusal("read", tmp_path / "empty")
    assert "choose from best" in refusal("read", legend, "--profile", "bets")
    assert "only one class" in refusal("train", "symbols", tmp_path / "one", "-o", model)
    assert "folder for each" in refusal("train", "photos", legend, "-o", model)
    assert "--force" in refusal("train", "symbols", legend, "-o", legend / "bath.png")
    assert "not empty" in refusal("init", legend, "--update")
    assert not model.exists()


def test_photographs_from_training_to_reasons(tmp_path):
    for seed, word in enumerate(["BAKERY"] * 4 + ["BARBER"] * 4 + ["MOTEL"] * 2):
        write_whole(tmp_path / f"shops/={word}/{seed}.jpg", encode(shop(word, seed), ".jpg"))
    write_whole(tmp_path / "new.jpg", encode(shop("BARBER", 99), ".jpg"))
    trained = signsym(
        "train", "photos", tmp_path / "shops", "-o", tmp_path / "m", "--profile", "smoke"
    )
    assert "on 10 photographs" in trained.stdout
    (record,) = records(signsym("predict", tmp_path / "m", tmp_path / "new.jpg", "--json"))
    assert record["label"] == "=BARBER"
    assert record["why"].startswith('read "BARBER"; most like =BARBER/')
    assert sum(record["scores"].values()) == pytest.approx(1, abs=1e-3)
    _, row = csv.reader(
        io.StringIO(signsym("predict", tmp_path / "m", tmp_path / "new.jpg", "--csv").stdout)
    )
    assert row[1] == "'=BARBER"


def test_symbols_are_explained_by_points_on_their_ink(tmp_path, symbol_model):
    drawing = np.pad(draw_symbol(SYMBOLS["bell"]), ((0, 900), (700, 0)), constant_values=255)
    write_whole(tmp_path / "bell.png", encode(drawing))
    (record,) = records(
        signsym(
            "predict", symbol_model, tmp_path / "bell.png", "--json", "--save", tmp_path / "out"
        )
    )
    assert record["label"] == "bell" and "bell" in record["concepts"][0]["classes"]
    assert all(
        drawing[y - 25 : y + 25, x - 25 : x + 25].min() == 0
        for x, y in record["concepts"][0]["points"]
    )
    assert (tmp_path / "out/bell.png.why.png").is_file()


def test_both_classifiers_work_in_scikit_learn_and_survive_saving(tmp_path):
    photos = [shop(word, seed) for seed, word in enumerate(["BAKERY", "MOTEL"] * 4)]
    drawings = [
        np.rot90(draw_symbol(SYMBOLS[name], 200 + 20 * i), i)
        for i in range(4)
        for name in ("door", "diode")
    ]
    for model, images in (
        (PhotoClassifier("smoke"), photos),
        (SymbolClassifier(settings={"dictionary": {"words": 50}}), drawings),
    ):
        assert cross_val_score(model, images, [0, 1] * 4, cv=2).mean() == 1
        model.fit(images, [0, 1] * 4).save(tmp_path / "m")
        assert np.array_equal(
            load_model(tmp_path / "m").predict_proba(images), model.predict_proba(images)
        )


class Trap:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return open, (str(self.path), "w")


def test_a_damaged_newer_or_pickled_model_is_refused(tmp_path, symbol_model):
    def altered(name, content):
        with zipfile.ZipFile(symbol_model) as old, zipfile.ZipFile(tmp_path / "m", "w") as new:
            for member in old.namelist():
                new.writestr(member, content if member == name else old.read(member))
        return (tmp_path / "m").read_bytes()

    whole, trap = symbol_model.read_bytes(), io.BytesIO()
    np.save(trap, np.array([Trap(tmp_path / "ran")]))
    middle = len(whole) // 2
    cases = {
        whole[:middle]: "damaged",
        whole[:middle] + bytes(9) + whole[middle + 9 :]: "damaged",
        pickle.dumps(Trap(tmp_path / "ran")): "damaged",
        altered("dictionary.npy", trap.getvalue()): "damaged",
        altered("signsym.json", json.dumps({"format": 99})): "newer signsym",
    }
    for content, message in cases.items():
        (tmp_path / "m").write_bytes(content)
        with pytest.raises(InputError, match=message):
            load_model(tmp_path / "m")
    assert not (tmp_path / "ran").exists()


def test_lattice(tmp_path):
    write_context(TABLE_I, tmp_path / "t.cxt")
    done = signsym("lattice", tmp_path / "t.cxt", "--json", "--draw", tmp_path / "t.svg")
    assert records(done) == [{"objects": 8, "attributes": 3, "concepts": 4, "edges": 4}]
    assert "<svg" in (tmp_path / "t.svg").read_text()
    assert (
        "{C1} -> {C2}  support 3" in signsym("lattice", tmp_path / "t.cxt", "--rules", "1").stdout
    )


def test_a_model_stored_in_format_1_still_opens():
    names = ["door", "diode", "lamp"]
    model = load_model(ROOT / "tests/stored/symbols-format-1.model")
    assert model.predict([draw_symbol(SYMBOLS[name], 300) for name in names]).tolist() == names


def test_a_photo_model_stored_in_format_1_gives_the_scores_that_it_gave():
    model = load_model(ROOT / "tests/stored/photos-format-1.model")
    scores = model.predict_proba([sign("BAKERY"), sign("MOTEL")])
    assert model.classes_.tolist() == ["BAKERY", "MOTEL"]
    assert scores[:, 0] == pytest.approx([0.995, 0.0052], abs=0.002)


@pytest.mark.parametrize("kind", ["photos", "symbols"])
def test_predict_names_a_bad_file_and_goes_on(tmp_path, kind):
    model = ROOT / f"tests/stored/{kind}-format-1.model"
    label, image = ("MOTEL", sign("MOTEL"))
    if kind == "symbols":
        label, image = "door", draw_symbol(SYMBOLS["door"], 300)
    write_whole(tmp_path / "a.png", "not a picture")
    write_whole(tmp_path / "b.png", encode(image))
    bad, good = records(signsym("predict", model, tmp_path, "--json", status=1))
    assert bad["error"].startswith("not an image") and good["label"] == label
    with pytest.raises(InputError, match=r"a\.png: not an image"):
        load_model(model).predict([tmp_path / "b.png", tmp_path / "a.png"])


def test_too_many_photographs_are_refused_before_any_is_opened():
    with pytest.raises(InputError, match="past the limit of 100,000"):
        PhotoClassifier().fit(["absent.jpg"] * 100_002, [0, 1] * 50_001)
