"""Tesseract alone, looking for scattered text (--psm 11)."""

from signsym.text.readers import tesseract_page
from signsym.text.tesseract import SPARSE


class Engine(tesseract_page.Engine):
    mode = SPARSE
