"""Finding symbols, on sheets that are laid out here by hand and not by the project's generator."""

import csv
import io
import json
import zipfile

import cv2
import numpy as np
import pytest
from PIL import Image

from signsym import InputError, SymbolClassifier, load_model
from signsym.datasets.boxes import read_sheets
from signsym.datasets.demo_symbols import SYMBOLS, draw_symbol
from signsym.datasets.symbols import read_legend
from signsym.experiments.galois.finding import best_threshold, measures
from signsym.io.files import write_whole
from signsym.io.images import encode
from signsym.symbols.sheets.scoring import score_sheet
from signsym.symbols.sheets.strokes import find_strokes
from tests.helpers import ROOT, records, refusal, signsym

pytestmark = pytest.mark.xdist_group("sheets")

# Each one's class, centre, side, angle and stretch, which is negative for a mirror image.
LAYOUT = [
    ("armchair", (130, 130), 130, 0, 1),
    ("bath", (380, 120), 170, 33, 1.15),
    ("battery", (640, 130), 100, 90, 1),
    ("bed_double", (150, 390), 170, 200, 1),
    ("bell", (390, 380), 110, 130, -1),
    ("bath", (630, 420), 150, 0, -0.9),
]


def laid_out(layout=LAYOUT, drawings=SYMBOLS):
    page, truth = np.full((560, 800), 255, np.uint8), []
    for name, centre, side, angle, stretch in layout:
        move = cv2.getRotationMatrix2D((0, 0), angle, side / 400)
        move[:, 0] *= stretch
        move[:, 2] = centre - move[:, :2] @ (200, 200)
        drawn = cv2.erode(draw_symbol(drawings[name]), np.ones((4, 4), np.uint8))
        layer = cv2.warpAffine(drawn, move, (800, 560), borderValue=255)
        x, y, width, height = cv2.boundingRect(~layer)
        page = np.minimum(page, layer)
        truth.append((name, (x, y, x + width, y + height)))
    cv2.rectangle(page, (40, 50), (225, 82), 0, cv2.FILLED)  # a wall, which the armchair touches
    cv2.polylines(page, [np.array([[640, 85], [640, 20], [780, 20], [780, 540]])], False, 0, 2)
    cv2.putText(page, "ROOM 101 B-8", (250, 520), cv2.FONT_HERSHEY_SIMPLEX, 0.9, 0, 2)
    return page, truth


@pytest.fixture(scope="module")
def model(symbol_model):
    return load_model(symbol_model)


def counts_on(model, page, truth, zoom=1):
    (found,) = model.find([page])
    scaled = [(name, np.multiply(box, zoom)) for name, box in truth]
    return score_sheet(found["symbols"], scaled, model.classes_.tolist()).counts()


def speckled(page, share):
    return np.where(np.random.default_rng(0).random(page.shape) < share, ~page, page)


def scanned(page):
    grain = np.random.default_rng(0).normal(30, 12, page.shape)
    return (page * np.linspace(0.5, 0.85, page.shape[1]) + grain).clip(0, 255).astype(np.uint8)


@pytest.mark.parametrize(
    ("change", "zoom"),
    [
        (lambda page: page, 1),
        (lambda page: ~page, 1),
        (lambda page: speckled(page, 0.002), 1),
        (lambda page: speckled(page, 0.05), 1),
        (scanned, 1),
        (lambda page: cv2.resize(page, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), 0.5),
        (lambda page: cv2.resize(page, None, fx=4, fy=4), 4),
    ],
)
def test_every_pose_is_found_on_any_paper_and_at_any_scale(model, change, zoom):
    page, truth = laid_out()
    assert counts_on(model, change(page), truth, zoom) == (6, 6, 6)


def test_a_large_sheet_has_each_symbol_once(model):
    page, truth = laid_out()
    tiled = [
        (name, np.add(box, (800 * x, 560 * y) * 2))
        for x, y in np.ndindex(3, 4)
        for name, box in truth
    ]
    assert counts_on(model, np.tile(page, (4, 3)), tiled) == (72, 72, 72)


def test_a_line_through_many_strips_has_one_point_in_each_row():
    ink = np.zeros((900, 40), np.uint8)
    ink[:, 19:22] = 255
    points = find_strokes(ink)
    points = points[(points[:, 1] > 5) & (points[:, 1] < 895)]
    assert np.array_equal(np.sort(points[:, 1]), np.arange(5, 895) + 0.5)
    assert np.allclose(abs(points[:, [0, 2, 3]]), [20.5, 0, 1], atol=1e-3)


@pytest.mark.parametrize("shape", [(1, 1), (3, 4000), (500, 500)])
def test_an_empty_sheet_has_no_symbols(model, shape):
    (found,) = model.find([np.full(shape, 200, np.uint8)])
    assert (found["symbols"], found["counts"]) == ([], {})


def test_arrows_that_differ_only_by_direction_are_counted_apart():
    arrows = {"right": "L 0 50 100 50; F 60 25 100 50 60 75; L 0 30 0 70"}
    arrows["left"] = "L 0 50 100 50; F 40 25 0 50 40 75; L 100 30 100 70"
    model = SymbolClassifier(settings={"recogniser": {"strangers": 60}})
    model.fit([draw_symbol(strokes) for strokes in arrows.values()], list(arrows))
    layout = [
        (name, (150 + 200 * i, 300), 110, 0, 1) for i, name in enumerate(["left", "right", "left"])
    ]
    assert counts_on(model, *laid_out(layout, arrows)) == (3, 3, 3)


def test_find_prints_saves_and_its_labels_train_again(symbol_model, tmp_path):
    page, truth = laid_out()
    pages = [Image.fromarray(page), Image.new("L", (300, 200), 255)]
    pages[0].save(plan := tmp_path / "plan.tif", append_images=pages[1:])
    write_whole(tmp_path / "bad.png", "no picture")
    done = signsym("find", symbol_model, tmp_path, "--json", "--save", tmp_path / "out", status=1)
    bad, first, second = records(done)
    assert "error" in bad and (second["page"], second["counts"]) == (2, {})
    assert first["counts"] == {"armchair": 1, "bath": 2, "battery": 1, "bed_double": 1, "bell": 1}
    assert all("words shared with" in symbol["why"] for symbol in first["symbols"])
    assert "--force" in refusal("find", symbol_model, plan, "--save", tmp_path / "out")
    rows = list(csv.DictReader(io.StringIO(signsym("find", symbol_model, plan, "--csv").stdout)))
    assert [row["label"] for row in rows] == [symbol["label"] for symbol in first["symbols"]]

    saved, _ = read_sheets(tmp_path / "out")
    assert score_sheet(first["symbols"], saved.symbols, first["counts"]).counts() == (6, 6, 6)
    signsym(
        "train",
        "symbols",
        tmp_path / "out",
        "-o",
        tmp_path / "again",
        "--profile",
        "smoke",
        "--set",
        "surf.points=175",
        "--set",
        "dictionary.words=400",
    )
    assert counts_on(load_model(tmp_path / "again"), page, truth) == (6, 6, 6)
    labels = tmp_path / "out/labels/plan-1.txt"
    labels.write_text(labels.read_text().partition("\n")[2])
    with pytest.raises(InputError, match="remove the labels that you did not correct"):
        read_sheets(tmp_path / "out")


def test_what_a_boxed_sheet_leaves_unboxed_is_learnt_as_background():
    """A bell without its clapper's line looks much like one, and is none on these sheets."""
    drawings = SYMBOLS | {
        "dome": "A 50 55 45 45 180 360; L 5 55 95 55; L 35 55 35 95; L 65 55 65 95; L 35 95 65 95"
    }
    names = ["bell", "dome", "dome", "bath", "dome", "dome"]
    page, truth = laid_out(
        [(name, *row[1:]) for name, row in zip(names, LAYOUT, strict=True)], drawings
    )
    boxed = [symbol for symbol in truth if symbol[0] != "dome"]
    crops = [page[y0:y1, x0:x1] for _, (x0, y0, x1, y1) in boxed]
    model = SymbolClassifier(settings={"recogniser": {"strangers": 60}})
    dome = [draw_symbol(drawings["dome"])]
    before = model.fit(crops, ["bell", "bath"]).predict_proba(dome).max()
    assert model.fit([], [], [(page, boxed)]).predict_proba(dome).max() < before - 0.1


def test_predict_points_a_whole_sheet_to_find(model):
    (record,) = model.explain([np.tile(laid_out()[0], (2, 1))])
    assert record["label"] is None and "use signsym find" in record["why"]


def test_models_that_cannot_find_say_so(symbol_model, tmp_path):
    for kind, message in (("symbols", "train it again"), ("photos", "needs one of symbols")):
        assert message in refusal(
            "find", ROOT / f"tests/stored/{kind}-format-1.model", tmp_path / "a.png"
        )
    with zipfile.ZipFile(symbol_model) as old, zipfile.ZipFile(tmp_path / "m", "w") as new:
        for name in old.namelist():
            array = io.BytesIO(old.read(name))
            if name == "finder view shapes.npy":
                np.save(array := io.BytesIO(), np.load(old.open(name)) + 1)
            new.writestr(name, array.getvalue())
    with pytest.raises(InputError, match="damaged"):
        load_model(tmp_path / "m")


def test_coco_and_sesyd_boxes(tmp_path):
    for name in ("sheets/a.png", "sheets/b.png", "c.png"):
        write_whole(tmp_path / name, encode(np.zeros((100, 200), np.uint8)))
    coco = {
        "images": [
            {"id": 7, "file_name": "C:\\scans\\sheets\\A.PNG"},
            {"id": 8, "file_name": "b.png"},
        ],
        "categories": [{"id": 3, "name": "valve"}],
        "annotations": [{"image_id": 7, "category_id": 3, "bbox": [10, 20, 30, 40]}],
    }
    write_whole(tmp_path / "annotations/all.json", json.dumps(coco))
    symbol = '<gom.std.OSymbol label="door" x0="1.2" y0="2" x1="50.7" y1="60"/>'
    write_whole(tmp_path / "c.xml", f'<gom.OHL><ov><o id="0">{symbol}</o></ov></gom.OHL>')
    assert [(sheet.path.name, sheet.symbols) for sheet in read_sheets(tmp_path)] == [
        ("c.png", [("door", (1, 2, 51, 60))]),
        ("a.png", [("valve", (10, 20, 40, 60))]),
        ("b.png", []),
    ]


def test_f_and_ap_worked_by_hand():
    truth = [("door", (20 * i, 0, 20 * i + 10, 10)) for i in range(4)] + [("other", (0, 50, 9, 59))]
    found = [
        {"label": "door", "box": box, "score": score}
        for box, score in [
            ((0, 0, 10, 10), 0.9),
            ((0, 50, 9, 59), 0.85),  # on a class that is not scored
            ((24, 0, 34, 10), 0.8),  # an IoU of 3/7
            ((42, 0, 52, 10), 0.7),
            ((60, 0, 70, 10), 0.2),
        ]
    ]
    scored = [score_sheet(found, truth, ["door"])]
    values = {cell.column: cell.outcomes.value for cell in measures("", ["a"], scored, 0.5)}
    assert values["F"] == pytest.approx(100 * 4 / 7)
    assert values["AP"] == pytest.approx(100 * (1 + 2 / 3 + 3 / 4) / 4)
    assert best_threshold(scored) == 0.2


def test_a_legend_may_lie_beside_sheets_but_a_sheet_without_labels_may_not(tmp_path):
    page, _ = laid_out()
    write_whole(tmp_path / "plan.png", encode(page))
    write_whole(tmp_path / "plan.txt", "0 0.5 0.5 0.2 0.2")
    write_whole(tmp_path / "bell.png", encode(draw_symbol(SYMBOLS["bell"])))
    drawings, sheets = read_legend(tmp_path)
    assert [drawing.label for drawing in drawings] == ["bell"] and len(sheets["train"]) == 1
    write_whole(tmp_path / "other.png", encode(page))
    with pytest.raises(InputError, match=r"other\.png has no labels"):
        read_legend(tmp_path)
