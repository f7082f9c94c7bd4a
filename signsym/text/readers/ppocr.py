"""PP-OCR, through rapidocr, whose wheel holds the models. Part of the `best` extra."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import cv2
import numpy as np

from signsym.base import Array
from signsym.config.params import Params
from signsym.io.images import Source, at_working_size, load_image
from signsym.runtime.environment import require_best
from signsym.text.readers import Reader
from signsym.text.words import Word, fold, merge


class Engine(Reader):
    """One reading at each size, merged: small and huge letters each need their own."""

    @property
    def sides(self) -> tuple[int, ...]:
        return self.params.reader.sides

    @staticmethod
    def require(params: Params) -> dict[str, str]:
        return require_best("rapidocr", "onnxruntime")

    def load(self, source: Source) -> Array:
        return load_image(source, max(self.sides))

    def recognise(self, prepared: Sequence[Array]) -> list[list[Word]]:
        return [
            merge(word for side in self.sides for word in read_view(image, side))
            for image in prepared
        ]


def read_view(image: Array, side: int) -> list[Word]:
    """The words found with the longer side at `side` pixels, with boxes in the image's own."""
    small = cv2.cvtColor(at_working_size(image, side), cv2.COLOR_RGB2BGR)
    scale = max(small.shape[:2]) / max(image.shape[:2])
    pad = side // 10 if side < 480 else 0  # small views are for letters that fill the picture
    # The detector wants multiples of 32, and would stretch the image to get them.
    below, right = (pad + -(length + 2 * pad) % 32 for length in small.shape[:2])
    padded = cv2.copyMakeBorder(
        small, pad, below, pad, right, cv2.BORDER_CONSTANT, value=cv2.mean(small)
    )
    result = _engine()(padded)
    words = []
    for line in result.word_results if getattr(result, "txts", None) else ():
        for text, confidence, corners in line:
            if fold(text):
                points = (np.array(corners, float) - pad) / scale
                words.append(
                    Word(
                        text,
                        (*points.min(axis=0).tolist(), *points.max(axis=0).tolist()),
                        float(confidence),
                    )
                )
    return words


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR

    return RapidOCR(
        params={
            "Global.log_level": "critical",
            "Global.max_side_len": 5000,
            "Global.use_cls": False,
            "Global.return_word_box": True,
            "Det.limit_side_len": 32,  # the least side; its default would enlarge most images
            "Rec.rec_batch_num": 1,
            "EngineConfig.onnxruntime.intra_op_num_threads": 1,
            "EngineConfig.onnxruntime.enable_cpu_mem_arena": True,
        }
    )
