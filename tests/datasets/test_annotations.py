import json

import pytest
from PIL import Image

from signsym.base import InputError
from signsym.datasets.boxes import read_sheets
from signsym.datasets.predictions import read_predictions
from signsym.datasets.scenes import read_scenes
from signsym.text.words import Word

KEYS = ["one/a.jpg", "two/a.jpg", "two/b.jpg"]


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if text is None:
            Image.new("L", (200, 100)).save(folder / name)
        else:
            (folder / name).write_text(text)


def boxes_in(folder):
    return [symbol for sheet in read_sheets(folder) for symbol in sheet.symbols]


def summary(folder):
    return [
        (s.key, s.split, [w[:2] for w in s.words], [w.box for w in s.illegible])
        for s in read_scenes(folder)
    ]


def test_icdar15_with_both_splits(tmp_path):
    corners = "5,1,9,2,8,7,4,6"
    files = {
        "ch4_training_images/img_1.jpg": None,
        "ch4_test_images/img_1.jpg": None,
        "ch4_training_gt/gt_img_1.txt": f"\ufeff{corners},1,000,000\r\n{corners},###\r\n",
        "Challenge4_Test_Task4_GT/gt_img_1.txt": f"{corners},Yes, 2\n{corners},5,000\n",
        "readme.txt": "About",
    }
    write(tmp_path, files)
    box = (4, 1, 9, 7)
    assert summary(tmp_path) == [
        ("ch4_test_images/img_1.jpg", "test", [("Yes, 2", box), ("5,000", box)], []),
        ("ch4_training_images/img_1.jpg", "train", [("1,000,000", box)], [box]),
    ]


def test_total_text_in_both_forms_is_halved(tmp_path):
    printed = (
        "x: [[ 1 30\n 20]], y: [[5 2 9]], ornt: [u'c'], transcriptions: [u\"CAF\\xc9'S\"]\n"
        "x: [[1 2 3]], y: [[4 5 6]], ornt: [u'#'], transcriptions: [u'#']\n"
    )
    write(tmp_path, {"Images/Train/a.jpg": None, "txt/Train/poly_gt_a.txt": printed})
    write(tmp_path, {"Images/Train/b.jpg": None, "txt/Train/b.jpg.txt": "1,2,3,4,5,6,7,8,9,1,2010"})
    assert summary(tmp_path) == [
        ("Images/Train/a.jpg", "train", [("CAFÉ'S", (1, 2, 30, 9))], [(1, 4, 3, 6)]),
        ("Images/Train/b.jpg", "test", [("2010", (1, 1, 9, 8))], []),
    ]
    write(tmp_path, {"txt/Train/poly_gt_a.txt": printed + "x: [[1 2"})
    with pytest.raises(InputError, match=r"poly_gt_a\.txt is in neither"):
        read_scenes(tmp_path)


def test_coco_text(tmp_path):
    sets = ["train", "val", "test", "train"]
    word = {"bbox": [1, 2, 3, 4], "legibility": "legible", "language": "english"}
    listing = {
        "imgs": {i: {"id": i, "file_name": f"{i}.jpg", "set": s} for i, s in enumerate(sets)},
        "anns": {
            1: {**word, "image_id": 0, "utf8_string": "Stop"},
            2: {**word, "image_id": 0, "legibility": "illegible"},  # as in version 1
            3: {**word, "image_id": 1, "legibility": "illegible", "utf8_string": ""},
        },
    }
    write(tmp_path, {f"train2014/{i}.jpg": None for i in range(3)})
    write(tmp_path, {"cocotext.v2.json": json.dumps(listing), "captions.json": "{}"})
    assert summary(tmp_path) == [
        ("train2014/0.jpg", "train", [("Stop", (1, 2, 4, 6))], [(1, 2, 4, 6)]),
        ("train2014/1.jpg", "test", [], [(1, 2, 4, 6)]),
    ]


# Total-Text's words are its 783 lines less the 99 that end in #.
@pytest.mark.parametrize(
    ("name", "images", "words"), [("icdar15", 200, 847), ("total-text", 100, 684)]
)
def test_scene_sets_have_their_counts(data, name, images, words):
    scenes = read_scenes(data / name)
    assert [scene.split for scene in scenes] == ["train", "test"] * (images // 2)
    assert sum(len(scene.words) for scene in scenes) == words


@pytest.mark.parametrize(
    "text",
    [
        "file,text,x0,y0,x1,y1,confidence\ntwo/a.jpg,Tea,1,2,4,6,0.5\n",
        "Image Name;x;y;width;height;conf;Word\nC:\\set\\two\\A.JPG;1;2;3;4;50;Tea\nb;;;;;;\n",
        "path,xmin,ymin,xmax,ymax,text,score\ntwo/a,1,2,4,6,Tea,.5\n",
        "file,x1,y1,x2,y2,x3,y3,x4,y4,text,score\ntwo/a,1,2,4,2,4,6,1,6,Tea,.5\n",
        '{"path": "set/two/a.jpg", "words": [{"text": "Tea", "box": [1, 2, 4, 6], "confidence": '
        '0.5}]}\n{"path": "set/two/b.jpg", "error": "unreadable"}\n',
    ],
)
def test_outside_predictions(tmp_path, text):
    write(tmp_path, {"words": text})
    assert read_predictions(tmp_path / "words", KEYS) == {
        "one/a.jpg": [],
        "two/a.jpg": [Word("Tea", (1, 2, 4, 6), 0.5)],
        "two/b.jpg": [],
    }


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("three/a.jpg,Tea,1,2,4,6", "line 2: 'three/a.jpg' matches 0"),
        ("a.jpg,Tea,1,2,4,6", "matches 2"),
        ("b.jpg,Tea,1,2,wide,6", "line 2 needs"),
        ("b.jpg,Tea,5,5,2,2", "is no box"),
    ],
)
def test_doubtful_predictions_are_refused(tmp_path, row, message):
    write(tmp_path, {"words.csv": f"file,text,x0,y0,x1,y1\n{row}\n"})
    with pytest.raises(InputError, match=message):
        read_predictions(tmp_path / "words.csv", KEYS)


@pytest.mark.parametrize(
    ("truth", "names", "expected"),
    [
        ("images/a.txt", {}, ["1", "0"]),
        ("images/a.txt", {"classes.txt": "pump\ngate valve\n"}, ["gate valve", "pump"]),
        ("labels/a.txt", {"data.yaml": "names: [pump, no]"}, ["no", "pump"]),
        ("labels/a.txt", {"data.yaml": "names: {1: valve, 0: pump}"}, ["valve", "pump"]),
    ],
)
def test_yolo_boxes(tmp_path, truth, names, expected):
    write(tmp_path, {"images/a.png": None, truth: "1 0.5 0.5 0.1 0.2\n0 1 0 0.1 0.2\n", **names})
    boxes = [(90, 40, 110, 60), (190, 0, 200, 10)]
    assert boxes_in(tmp_path) == list(zip(expected, boxes, strict=True))


def test_labelme_boxes_and_notes(tmp_path):
    write(tmp_path, {"a.png": None, "a.txt": "Drawn in 1990", "a.json": '{"camera": 1}'})
    assert boxes_in(tmp_path) == []
    shapes = [
        {"label": "x", "shape_type": "rectangle", "points": [[30.2, 120], [9.8, 5]]},
        {"label": "y", "shape_type": "circle", "points": [[50, 50], [53, 54]]},
    ]
    write(tmp_path, {"a.json": json.dumps({"shapes": shapes})})
    assert boxes_in(tmp_path) == [
        ("x", (10, 5, 30, 100)),
        ("y", (45, 45, 55, 55)),
    ]


def test_real_sheets_give_every_box(data):
    lines = sum(len(path.read_text().splitlines()) for path in (data / "pid/sheets").glob("*.txt"))
    assert len(boxes_in(data / "pid/sheets")) == lines
    assert len(boxes_in(data / "schematics/test")) == 1080
