import shutil
from collections import Counter

import pytest

from signsym.base import InputError
from signsym.datasets.folders import read_labelled
from signsym.datasets.photos import CONTEXT_CLASSES, read_photos, read_transcripts
from signsym.datasets.scenes import read_icdar03
from signsym.datasets.symbols import read_symbols


def make(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()


def labels(folder):
    return [(path.name, label) for path, label in read_labelled(folder)]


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
        ("a.jpg,x\nb.jpg,y\n", "needs a header"),
    ],
)
def test_a_doubtful_label_table_is_refused(tmp_path, text, message):
    make(tmp_path, "a.jpg", "b.jpg")
    (tmp_path / "labels.csv").write_text(text)
    with pytest.raises(InputError, match=message):
        read_labelled(tmp_path)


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
    scenes = read_icdar03(data / "icdar03")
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
    assert [photo[::2] for photo in read_photos(tmp_path)] == [photo[::2] for photo in photos]
