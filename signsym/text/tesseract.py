"""Tesseract, in the place of the paper's ABBYY FineReader.

Starting it costs more than reading a photograph's lines, so it is kept running, and is given the
names of its pages as they come.
"""

import os
import shutil
import subprocess
import tempfile
import threading
import weakref
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from signsym.base import Array, InputError
from signsym.io.images import encode
from signsym.text.words import Word, is_text

AUTOMATIC, LINE, SPARSE = 3, 7, 11  # page segmentation modes
SPACES = " \r\n\u200e\u200f"  # with the marks of direction that it puts around words
AT_ONCE = 128  # pages, whose names must fit in a pipe
BLANK = np.full((8, 8), 255, np.uint8)


def recognise(
    pages: Sequence[Array], mode: int, language: str, dark_ink: bool = False
) -> list[list[Word]]:
    """The words of each page. With `dark_ink`, no page is tried in the negative."""
    return [
        words
        for start in range(0, len(pages), AT_ONCE)
        for words in running(mode, language, dark_ink).read(pages[start : start + AT_ONCE])
    ]


def running(mode: int, language: str, dark_ink: bool) -> "Running":
    """This thread's Tesseract. The first call starts it, and does not wait for that."""
    command = [
        str(shutil.which("tesseract")),
        "stdin",
        "stdout",
        "-l",
        language,
        "--psm",
        str(mode),
    ]
    for setting in (
        "stream_filelist=1",
        "tessedit_create_tsv=1",
        *["tessedit_do_invert=0"] * dark_ink,
    ):
        command += ["-c", setting]
    owner = os.environ.get("TESSDATA_PREFIX"), os.getpid(), threading.get_ident()
    if _started(tuple(command), owner).process.poll() is not None:
        _started.cache_clear()
    return _started(tuple(command), owner)


@lru_cache(8)
def _started(command: tuple[str, ...], owner: object) -> "Running":
    return Running(command)


class Running:
    def __init__(self, command: Sequence[str]) -> None:
        self.pages = 0
        self.process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"OMP_THREAD_LIMIT": "1"},  # its threads fight the other workers
            bufsize=0,
        )
        self.stop = weakref.finalize(self, _stop, self.process)

    def read(self, pages: Sequence[Array]) -> list[list[Word]]:
        """Nothing marks the end of a page, so a blank one follows the last."""
        first, self.pages = self.pages + 1, self.pages + len(pages) + 1
        with tempfile.TemporaryDirectory() as folder:
            names = b"".join(bytes(file) + b"\n" for file in write_pages([*pages, BLANK], folder))
            try:
                return words_in(self._answer(names), first, len(pages))
            except BaseException:  # it is out of step now
                self.stop()
                raise

    def _answer(self, names: bytes) -> list[str]:
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(names)
        table, end = bytearray(), f"\n1\t{self.pages}\t".encode()
        while end not in table or not table.endswith(b"\n"):
            if not (more := self.process.stdout.read(2**16)):
                raise InputError("Tesseract stopped: check that `tesseract IMAGE -` works")
            table += more
        return table.decode(errors="replace").split("\n")


def write_pages(pages: Sequence[Array], folder: str) -> list[Path]:
    files = [Path(folder, f"{i}.pnm") for i in range(len(pages))]
    for file, page in zip(files, pages, strict=True):
        file.write_bytes(encode(page, ".pnm"))
    return files


def words_in(rows: Iterable[str], first: int, count: int) -> list[list[Word]]:
    """From Tesseract's table, the words of `count` pages from the one numbered `first`."""
    words: list[list[Word]] = [[] for _ in range(count)]
    for row in (row for row in rows if row.startswith("5\t")):  # the level of words
        _, page, *_, left, top, width, height, confidence, text = row.split("\t")
        if is_text(text) and 0 <= int(page) - first < count:
            x, y = int(left), int(top)
            box = x, y, x + int(width), y + int(height)
            words[int(page) - first].append(Word(text.strip(SPACES), box, float(confidence) / 100))
    return words


def _stop(process: subprocess.Popen[bytes]) -> None:
    with process:
        process.kill()
