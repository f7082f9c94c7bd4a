"""RapidOCR alone: one reading by PP-OCR at 640 px. Part of the `best` extra."""

from signsym.text.readers import ppocr


class Engine(ppocr.Engine):
    @property
    def sides(self) -> tuple[int, ...]:
        return (640,)
