"""The pages of a PDF, rendered by PDFium."""

import math
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import BinaryIO

import numpy as np
import pypdfium2 as pdfium

from signsym.base import Array
from signsym.io.pages import Page, Unreadable, require_size

DPI = 200
MAX_RENDERED = 100_000_000  # pixels; A0 has 62 million at 200 dpi
_ONE_THREAD = threading.RLock()  # PDFium is not thread-safe


@contextmanager
def pdf_pages(file: BinaryIO) -> Iterator[list[Page]]:
    with _ONE_THREAD, closing(_open(file)) as document:
        document.init_forms()  # or what was typed into a form is not drawn
        yield [
            Page(partial(_size, document, index), partial(_render, document, index))
            for index in range(len(document))
        ]


def _open(file: BinaryIO) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(file)
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise Unreadable("protected by a password: save a copy without one") from error
        raise


def _size(document: pdfium.PdfDocument, index: int) -> tuple[int, int]:
    page = document[index]
    scale = _scale(page)
    return math.ceil(page.get_width() * scale), math.ceil(page.get_height() * scale)


def _render(document: pdfium.PdfDocument, index: int, share: float) -> Array:
    page = document[index]
    return np.array(page.render(_scale(page) * share, rev_byteorder=True).to_numpy())


def _scale(page: pdfium.PdfPage) -> float:
    """Pixels to a point: a scan's own, but no less than DPI where anything else is on the page."""
    area = page.get_width() * page.get_height()
    parts = list(page.get_objects())
    scales = []
    for part in parts:
        if isinstance(part, pdfium.PdfImage):
            width, height = part.get_px_size()
            require_size(width, height)
            left, bottom, right, top = part.get_bounds()
            covered = (right - left) * (top - bottom)
            if covered > area / 2:
                scales.append(math.sqrt(width * height / covered))
    if not scales or len(parts) > 1:
        scales.append(DPI / 72)
    # Sizes are rounded up, so a hair less keeps a scan from gaining a pixel and being resampled.
    return min(max(scales), math.sqrt(MAX_RENDERED / area)) * (1 - 1e-6)
