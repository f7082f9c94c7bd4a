import shutil
from collections import Counter

import pytest

from signsym.base import InputError
from signsym.datasets.folders import read_labelled
from signsym.datasets.photos import CONTEXT_CLASSES, read_photos, read_transcripts
from signsym.datasets.scenes import read_scenes
from signsym.datasets.symbols import read_symbols


def make(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()


def labels(folder):
    return [(path.name, label) for path, label, _ in read_labelled(folder)]


def test_class_folders_as_people_keep_them(tmp_path):
    make(
        tmp_path / "shops",
        "cafe\u0301 bar/A 1.JPG",
        "cafe\u0301 bar/._A 1.JPG",
        "cafe\u0301 bar/Thumbs.db",
        "パン屋/more/b.webp",
        "パン屋/notes.txt",
        ".DS_Store",
        "__MACOSX/x/c.jpg",
        "notes.csv",
    )
    assert (
        labels(tmp_path)
        == labels(tmp_path / "shops")
        == [("A 1.JPG", "café bar"), ("b.webp", "パン屋")]
    )


def test_the_disks_order_does_not_matter(tmp_path, monkeypatch):
    make(tmp_path, "a/1.png", "a/2.png", "b/1.png")
    expected = read_labelled(tmp_path)
    walked = [(str(tmp_path / "b"), [], ["1.png"]), (str(tmp_path / "a"), [], ["2.png", "1.png"])]
    monkeypatch.setattr("os.walk", lambda *_, **__: walked)
    assert read_labelled(tmp_path) == expected


@pytest.mark.parametrize(
    "text",
    [
        "file,class\na.jpg,bakery\nsub/b c.png,barber\n",
        "\ufeffMy shops, 2024;\r\n;\r\nCLASS;File\r\nbakery;a.jpg\r\n\r\nbarber ;sub\\b c.png\r\n",
        'Filename\tLabel\tnote\n"A.JPG"\tbakery\tx, y\nb c.png\tbarber\n',
    ],
)
def test_label_tables_as_people_save_them(tmp_path, text):
    make(tmp_path, "a.jpg", "sub/b c.png")
    (tmp_path / "Labels.CSV").write_bytes(text.encode())
    assert labels(tmp_path) == [("a.jpg", "bakery"), ("b c.png", "barber")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("file,class\na.jpg,x\n", "no class for b.jpg"),
        ("file,class\na.jpg,x\nc.jpg,y\n", "line 3: 'c.jpg' matches 0"),
        ("file,class\na.jpg,x\nb.jpg\n", "line 3: 'b.jpg' has no class"),
        ("file,class\na.jpg,x\na.jpg,y\n", "already has the class 'x'"),
        ("file,class\n", "no rows"),
        ("file,class\nc.jpg,x\n", "names no image"),
        ("file,size,colour\na.jpg,1,x\nb.jpg,2,y\n", "unclear which column"),
        ("file,class,category\na.jpg,x,z\nb.jpg,y,z\n", "'class' and 'category', which differ"),
        ("file,class,split\na.jpg,x,train\nb.jpg,y,later\n", "line 3: 'later' is no split"),
    ],
)
def test_a_doubtful_label_table_is_refused(tmp_path, text, message):
    make(tmp_path, "a.jpg", "b.jpg")
    (tmp_path / "labels.csv").write_text(text)
    with pytest.raises(InputError, match=message):
        read_labelled(tmp_path)


def layout(folder, names, **tables):
    make(folder, *names.split())
    for name, text in tables.items():
        (folder / f"{name}.csv").write_text(text.replace(" ", "\n"))
    return " ".join(f"{label}:{split}".strip(":") for _, label, split in read_labelled(folder))


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("train/a/1.png train/b/1.png val/a/1.png val/b/1.png", "a:train b:train a:val b:val"),
        ("x/Training/a/1.png x/Training/b/1.png x/TESTING/B/1.png", "B:test a:train B:train"),
        (
            "dev/a/1.png test_set/a/1.png train_set/a/1.png train_set/b/1.png",
            "a:val a:test a:train b:train",
        ),
        (
            "seg_test/seg_test/b/1.png seg_train/seg_train/a/1.png seg_train/seg_train/b/1.png",
            "b:test a:train b:train",
        ),
        ("a/train/1.png a/valid/1.png b/train/1.png b/valid/1.png", "a:train a:val b:train b:val"),
        ("a/test/1.png a/train/1.png b/1.png", "a:test a:train b:train"),
        ("test/train/1.png train/car/1.png train/train/1.png", "train:test car:train train:train"),
        ("test/door/1.png train/door.png train/sink.png", "door:test door:train sink:train"),
        ("test/1.png test/2.png train/a/1.png train/b/1.png", "a b"),
        ("train/a/1.png train/b/1.png", "a b"),
        ("bus/1.png car/1.png train/1.png", "bus car train"),
        ("bus/1.png test/1.png train/1.png", "bus test train"),
        ("car/red/1.png train/steam/1.png", "car train"),
        ("test_tube/1.png toy_train/1.png", "test_tube toy_train"),
        ("Cafe\u0301/1.png caf\u00e9/2.png x/1.png", "Café Café x"),
        ("Door.png door/scan1.png door/scan2.png sink.png", "door door door sink"),
        ("0.png 1.png 2.png 3.png 4.png 5.png", "0 1 2 3 4 5"),
        ("A.png a.png sink1.png sink2.png sink3.png", "A a sink1 sink2 sink3"),
    ],
)
def test_splits_classes_and_legends(tmp_path, names, expected):
    assert layout(tmp_path, names) == expected


@pytest.mark.parametrize(
    ("names", "message"),
    [
        ("scan0.png scan1.png scan2.png", "scan0.png does not name one"),
        (" ".join(f"{name}.{i}.png" for name in ("cat", "dog") for i in range(5)), "no classes"),
        ("IMG_0001.png a/1.png b/1.png", "IMG_0001.png lies beside the class folders"),
        ("pred/1.png test/a/1.png train/a/1.png", "pred lies beside the split folders"),
        ("test/a/1.png test/2.png train/a/1.png train/b/1.png", "2.png has no class"),
        ("test/a/1.png train/a/1.png", "only one class"),
    ],
)
def test_a_doubtful_folder_is_refused(tmp_path, names, message):
    with pytest.raises(InputError, match=message):
        layout(tmp_path, names)


@pytest.mark.parametrize(
    ("names", "tables", "expected"),
    [
        ("s0.png s1.png", {"notes": "image_name,label s0.png,x s1.png,y"}, "x y"),
        ("s0.png s1.png", {"notes": "Bild,Class_ID,class_name s0,7,x s1,8,y"}, "x y"),
        ("s0.png s1.png", {"notes": "n,scan,type 1,s1.png,y 2,s0.png,x"}, "x y"),
        ("0.png 1.png 2.png", {"truth": "label,id 1,0 0,1 0,2"}, "1 0 0"),
        ("s0.png s1.png", {"labels": "s0.png,x s1.png,y"}, "x y"),
        ("x.png y.png", {"labels": "path,label,score,why d/x.png,y,1, d/y.png,x,1,"}, "y x"),
        ("i/a.png i/b.png", {"all": "file,class,split a,x,Train b,x,valid"}, "x:train x:val"),
        ("i/a.png i/b.png", {"train": "id,label a,x", "test": "id,label b,y"}, "x:train y:test"),
        (
            "test/1.png train/1.png",
            {"test/labels": "file,class 1.png,x", "train/labels": "file,class 1.png,y"},
            "x:test y:train",
        ),
        (
            "test/1.png train/1.png train/2.png",
            {"train": "id,label 1,x 2,y", "sample_submission": "id,label 1,0"},
            "x y",
        ),
    ],
)
def test_a_label_table_is_found_by_its_values(tmp_path, names, tables, expected):
    assert layout(tmp_path, names, **tables) == expected


@pytest.mark.parametrize("names", ["0.png 1.png 3.png", "0/0.png 1/1.png 3/3.png"])
@pytest.mark.parametrize(
    "text",
    [
        "",
        "path,label,score,why 0.png,3,1, 1.png,3,1, 3.png,0,1,",
        "path,page,label,score,why 0.png,1,3,1,",
        "item,category,price tea,drink,3 bun,food,2",
        "file,source 0.png,book 1.png,web",
        "file,class elsewhere.png,x",
        'item,price "tea,3 ' + "x" * 200_000,
    ],
    ids=range(7),
)
def test_other_tables_are_notes(tmp_path, names, text):
    assert layout(tmp_path, names, results=text) == "0 1 3"


def test_photographs_are_never_named_after_their_files(tmp_path):
    make(tmp_path, "a/1.jpg", "b/1.jpg", "shop.jpg")
    with pytest.raises(InputError, match="lies beside the class folders"):
        read_photos(tmp_path)
    with pytest.raises(InputError, match="gives no classes"):
        read_photos(tmp_path / "a")


def test_split_photographs_are_one_fold(tmp_path):
    make(tmp_path, "train/a/1.jpg", "train/b/1.jpg", "val/a/1.jpg")
    assert [photo.roles for photo in read_photos(tmp_path)] == [("train",), ("train",), ("test",)]
    make(tmp_path, "test/a/1.jpg")
    assert [(*photo.roles, photo.split) for photo in read_photos(tmp_path)] == [
        ("test", "test"),
        ("train", "train"),
        ("train", "train"),
        ("", "val"),
    ]
    assert [photo.roles for photo in read_photos(tmp_path / "train")] == [(), ()]


@pytest.mark.parametrize("stated", ["../images/one", "images\\one\\"])
def test_grec_says_where_its_images_are(tmp_path, stated):
    make(tmp_path, "images/one/a.tiff", "images/two/a.tiff", "test/old/a.tiff")
    (tmp_path / "test/test.gt.xml").write_text(
        f'<test><imagespath>{stated}</imagespath><model id="m" name="door.tif"/>'
        '<testimage name="a.tiff"><refmodel ref="m"/></testimage></test>'
    )
    [symbol] = read_symbols(tmp_path / "test")
    assert (symbol.path.resolve(), symbol.label) == (tmp_path / "images/one/a.tiff", "door")


def test_the_grec_layout(tmp_path):
    make(tmp_path, "models/door.tif", "models/sink.tif", "test1/a.tiff", "test1/b.tiff")
    (tmp_path / "test1/test1.gt.xml").write_text(
        '<test><model id="m1" name="door.tif"/><model id="m2" name="sink.tif"/>'
        '<testimage name="a.tiff"><refmodel ref="m2"/></testimage>'
        '<testimage name="b.tiff"><refmodel ref="m1"/></testimage></test>'
    )
    assert [s.label for s in read_symbols(tmp_path / "models")] == ["door", "sink"]
    assert [(s.path.name, s.label) for s in read_symbols(tmp_path / "test1")] == [
        ("a.tiff", "sink"),
        ("b.tiff", "door"),
    ]


def test_icdar03_has_its_published_counts(data):
    scenes = read_scenes(data / "icdar03")
    assert Counter(scene.split for scene in scenes) == {"train": 250, "test": 249}
    assert Counter(scene.split for scene in scenes for _ in scene.words) == {
        "train": 1156,
        "test": 1107,
    }


def test_flickr27_has_its_published_counts(data):
    photos = read_photos(data / "flickr27")
    assert (len(photos), len({label for photo in photos for label in photo.labels})) == (809, 27)
    assert [photo.key for photo in photos if len(photo.labels) > 1] == ["3759339764.jpg"]


def test_con_text_has_its_published_counts_packed_or_not(data, tmp_path):
    photos = read_photos(data / "context")
    texts = read_transcripts(data / "context/easyocr.tsv")
    classes = [
        line.split("\t") for line in (data / "context/classes.tsv").read_text().splitlines()[1:]
    ]
    assert [name for _, name, _, _ in classes] == CONTEXT_CLASSES
    assert Counter(label for photo in photos for label in photo.labels) == {
        name: int(n) for _, name, _, n in classes
    }
    assert (len(photos), len(texts), sum(map(bool, texts.values()))) == (24_255, 24_255, 12_198)
    assert all(sorted(photo.roles) == ["test", "train", "train"] for photo in photos)
    shutil.unpack_archive(data / "context/ImageSets.tar.xz", tmp_path / "data")
    assert [photo[:3:2] for photo in read_photos(tmp_path)] == [photo[:3:2] for photo in photos]
