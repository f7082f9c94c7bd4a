"""Tesseract, through pytesseract, in the place of the paper's ABBYY FineReader."""

import os
import tempfile
from collections.abc import Sequence
from pathlib import Path

import pytesseract

from signsym.base import Array
from signsym.io.images import encode
from signsym.text.words import Word, is_text

AUTOMATIC, LINE, SPARSE = 3, 7, 11  # page segmentation modes
SPACES = " \r\u200e\u200f"  # with the marks of direction that it puts around words


def recognise(
    pages: Sequence[Array], mode: int, language: str, dark_ink: bool = False
) -> list[list[Word]]:
    """The words of each page. All go into one call: starting Tesseract costs more than a page."""
    words: list[list[Word]] = [[] for _ in pages]
    if not pages:
        return words
    os.environ["OMP_THREAD_LIMIT"] = "1"  # its threads fight those of the other workers
    options = f"--psm {mode}" + " -c tessedit_do_invert=0" * dark_ink
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{i}.pnm") for i in range(len(pages))]
        for file, page in zip(files, pages, strict=True):
            file.write_bytes(encode(page, ".pnm"))
        listing = Path(folder, "pages.txt")
        listing.write_text("".join(f"{file}\n" for file in files))
        table = pytesseract.image_to_data(str(listing), language, options)
    for row in table.split("\n")[1:-1]:
        _, page_number, *_, left, top, width, height, confidence, text = row.split("\t")
        if is_text(text):
            x, y = int(left), int(top)
            box = x, y, x + int(width), y + int(height)
            words[int(page_number) - 1].append(
                Word(text.strip(SPACES), box, float(confidence) / 100)
            )
    return words
