"""The peer: RapidOCR as installed, with each line cut at its spaces in proportion."""

import os
import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import cv2

from signsym.base import Array, InputError
from signsym.config.params import Params
from signsym.runtime.environment import require_best
from signsym.text.ppocr.languages import foreign
from signsym.text.ppocr.ribbons import Ribbon
from signsym.text.readers import Reader
from signsym.text.words import Word


class Engine(Reader):
    @staticmethod
    def require(params: Params) -> dict[str, str]:
        if foreign(params.ocr.language):
            raise InputError(f"RapidOCR cannot read {params.ocr.language}: use the ppocr reader")
        return require_best("rapidocr", "onnxruntime")

    def prepare(self, image: Array) -> list[Word]:
        # One thread, as the workers share the cores.
        return list(words_of(peer(threads=1)(cv2.cvtColor(image, cv2.COLOR_RGB2BGR))))

    def recognise(self, prepared: Sequence[list[Word]]) -> list[list[Word]]:
        return list(prepared)


def words_of(result: Any) -> Iterator[Word]:
    """RapidOCR gives lines. A word takes its letters' share of the line, and the line's score."""
    if not getattr(result, "txts", None):
        return
    for corners, line, score in zip(result.boxes, result.txts, result.scores, strict=True):
        top, bottom = corners[:2], corners[:1:-1]
        ribbon = Ribbon((top + bottom) / 2, (bottom - top) / 2)
        for word in re.finditer(r"\S+", line):
            part = ribbon.part(word.start() / len(line), word.end() / len(line))
            yield Word.within(word[0], part.outline, float(score))


@cache
def peer(threads: int = -1) -> Any:
    """RapidOCR with its own settings, by default on every core."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # or ONNX Runtime reports usage over the network
    from rapidocr import RapidOCR

    return RapidOCR(
        params={
            "Global.log_level": "critical",
            "EngineConfig.onnxruntime.intra_op_num_threads": threads,
        }
    )
