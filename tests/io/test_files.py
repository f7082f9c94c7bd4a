import errno
import subprocess
import sys

import pytest

from signsym.base import InputError
from signsym.io.files import load_text, replacing, require_writable, write_whole

WESTERN = ["héron", "señal", "größe", "€3", "ÄÖÜ", "10µF ± 5°", "l’œuf", "# coding: latin-1 é"]
OTHERS = ["утка", "鸭子", "بطة", "เป็ด", "✓", "\u200b", "Łódź", "Ã©", ""]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_short_texts_come_back_as_written(tmp_path, encoding):
    for word in WESTERN + OTHERS * (encoding != "cp1252"):
        for text in (word, f"name;flies\r\n{word};X\r\n", "a,1\r" * 900 + word):
            (tmp_path / "a").write_bytes(text.encode(encoding))
            assert load_text(tmp_path / "a") == text.replace("\r\n", "\n").replace("\r", "\n")


@pytest.mark.parametrize(
    "data",
    [
        "name;утка".encode("cp1251"),
        "name;母鸡".encode("gbk"),
        "name;duck".encode("utf-16-le"),
        "héron;".encode() + "héron".encode("cp1252"),
        b"PK\3\4\0\0",
    ],
)
def test_other_encodings_are_refused_and_not_garbled(tmp_path, data):
    (tmp_path / "a").write_bytes(data)
    with pytest.raises(InputError, match="save it as UTF-8"):
        load_text(tmp_path / "a")


def test_a_folder_appears_only_when_whole(tmp_path):
    with replacing(tmp_path / "set") as partial:
        write_whole(partial / "a", "1")
        assert not (tmp_path / "set").exists()
    assert sorted(tmp_path.rglob("*")) == [tmp_path / "set", tmp_path / "set/a"]


def test_a_full_disk_names_the_file_and_keeps_the_old_one(tmp_path):
    write_whole(tmp_path / "m.model", "old")
    with (
        pytest.raises(InputError, match=r"cannot write .*m\.model \(No space"),
        replacing(tmp_path / "m.model") as partial,
    ):
        partial.write_text("ne")
        raise OSError(errno.ENOSPC, "No space left on device")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_failure_to_read_is_not_blamed_on_the_output(tmp_path):
    with pytest.raises(FileNotFoundError, match="input"), replacing(tmp_path / "out"):
        (tmp_path / "input").read_text()


@pytest.mark.parametrize("attempt", [require_writable, lambda path: write_whole(path, "")])
@pytest.mark.parametrize("name", ["notes/a.png", "notes/deeper/a.png"])
def test_a_file_where_a_folder_should_be(tmp_path, attempt, name):
    (tmp_path / "notes").touch()
    with pytest.raises(InputError, match=r"cannot write .*a\.png \(.*notes is not a folder"):
        attempt(tmp_path / name)


def test_checking_makes_nothing(tmp_path):
    require_writable(tmp_path / "new/m.model")
    assert not list(tmp_path.iterdir())


WRITER = """
import pathlib, sys
from signsym.io.files import replacing
with replacing(pathlib.Path(sys.argv[1])) as partial:
    partial.write_text("half")
    print(flush=True)
    input()
"""


def test_only_a_dead_writers_scratch_is_swept(tmp_path):
    mine = tmp_path / ".partial-mine"
    mine.mkdir()
    (mine / "notes").touch()
    command = [sys.executable, "-c", WRITER, tmp_path / "out"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as writer:
        writer.stdout.readline()
        require_writable(tmp_path / "out")
        assert [path.read_text() for path in tmp_path.glob(".partial-*/*/out")] == ["half"]
        writer.kill()
    subprocess.run(command, input=b"\n", capture_output=True, check=True)
    assert sorted(tmp_path.rglob("*")) == [mine, mine / "notes", tmp_path / "out"]
