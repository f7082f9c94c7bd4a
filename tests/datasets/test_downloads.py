import hashlib
import io
import tarfile
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from signsym.base import InputError
from signsym.datasets import downloads
from signsym.datasets.downloads import Download, get


@pytest.fixture
def offer(tmp_path, monkeypatch):
    """Serve some bytes on loopback as the only data set, "set"."""
    (tmp_path / "served").mkdir()
    server = ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path / "served")
    )
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")

    def serve(content, sha256=None):
        if content is not None:
            (tmp_path / "served/archive").write_bytes(content)
        download = Download(
            f"http://127.0.0.1:{server.server_port}/archive", "copy", sha256, "words.xml"
        )
        monkeypatch.setattr(downloads, "DATASETS", {"set": [download]})

    yield serve
    server.shutdown()
    server.server_close()


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def tarred(files):
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w:gz") as archive:
        for name, data in files.items():
            member = tarfile.TarInfo(name)
            if data is None:
                member.type, member.linkname = tarfile.SYMTYPE, ".."
            member.size = len(data or b"")
            archive.addfile(member, io.BytesIO(data or b""))
    return content.getvalue()


def listing(folder):
    return sorted(
        path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()
    )


def test_a_verified_archive_is_unpacked_from_wherever_its_data_lies(offer, tmp_path):
    content = zipped({"outer/words.xml": "x", "outer/a/1.jpg": "y"})
    offer(content, hashlib.sha256(content).hexdigest())
    assert listing(get("set", tmp_path / "data")) == ["a/1.jpg", "words.xml"]


def test_an_archive_within_the_archive_is_unpacked(offer, tmp_path):
    offer(tarred({"d/words.xml": b"x", "d/images.tar.gz": tarred({"images/1.jpg": b"y"})}))
    assert listing(get("set", tmp_path / "data")) == ["images/1.jpg", "words.xml"]


def test_a_dead_address_says_where_a_copy_goes_and_that_copy_is_used(offer, tmp_path):
    offer(None)
    with pytest.raises(InputError, match=r"put a copy at .*data/downloads/copy"):
        get("set", tmp_path / "data")
    (tmp_path / "data/downloads/copy").write_bytes(zipped({"words.xml": "x"}))
    assert listing(get("set", tmp_path / "data")) == ["words.xml"]


@pytest.mark.parametrize(
    ("content", "sha256", "message"),
    [
        (zipped({"words.xml": "x"}), "0" * 64, "SHA-256"),
        (zipped({"words.xml": "x", "../../../out": "y"}), None, "out of its folder"),
        (tarred({"words.xml": b"x", "../../../out": b"y"}), None, "out of its folder"),
        (tarred({"up": None, "up/words.xml": b"y"}), None, "a link"),
        (tarred({"words.xml": bytes(2000)}), None, "past the limit"),
        (tarred({"words.xml": b"x"})[:60], None, "not a whole archive"),
        (b"<html>moved</html>", None, "not a whole archive"),
        (zipped({"other": "x"}), None, "not this data set"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_archive_leaves_nothing_behind(
    offer, tmp_path, monkeypatch, content, sha256, message
):
    offer(content, sha256)
    monkeypatch.setattr(downloads, "MAX_BYTES", 1000)
    with pytest.raises(InputError, match=message):
        get("set", tmp_path / "data")
    assert listing(tmp_path) == ["data/downloads/copy", "served/archive"]
