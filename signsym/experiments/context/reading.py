"""Con-Text's reader on annotated scenes, whose seeds' probabilities are given."""

from collections.abc import Sequence

import numpy as np

from signsym.experiments.context.scenes import Case
from signsym.experiments.context.scoring import Counts, count_matches
from signsym.text.readers.tesseract import Engine
from signsym.text.words import Word, box_mask


def read_cases(reader: Engine, cases: Sequence[Case]) -> list[list[Word]]:
    """The words of each case, at its working size."""
    pages, scales = [], []
    for case in cases:
        image = reader.load(case.file)
        pages.append(reader.isolate(image, case.probability)[0])
        scales.append(max(case.image.shape) / max(image.shape))
    readings = zip(reader.recognise(pages), scales, strict=True)
    return [[word.scaled(scale) for word in words] for words, scale in readings]


def count_reading(reader: Engine, cases: Sequence[Case]) -> list[Counts]:
    return [
        count_matches(words, case.words, case.illegible)
        for words, case in zip(read_cases(reader, cases), cases, strict=True)
    ]


def count_pixels(readers: Sequence[Engine], cases: Sequence[Case]) -> list[list[list[int]]]:
    """Of the very mask that OCR is given: background removed, background, text kept, text."""
    counts = []
    for case in cases:
        background = ~box_mask(case.words + case.illegible, case.image.shape)
        text = np.zeros_like(background) if case.strokes is None else case.strokes
        image = readers[0].load(case.file)
        masks = (reader.isolate(image, case.probability)[1] for reader in readers)
        parts = ((background & ~mask, background, text & mask, text) for mask in masks)
        counts.append([[int(np.count_nonzero(pixels)) for pixels in part] for part in parts])
    return counts
