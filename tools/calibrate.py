"""Fit ppocr's confidence on training scenes: python -m tools.calibrate fit data/icdar15 ...

With `check` in place of `fit`, print the calibration error and the errors by kind on test scenes.
"""

import json
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from signsym import TextReader, Word
from signsym.base import Array
from signsym.config.text import ReaderSettings
from signsym.datasets.scenes import Scene, read_scenes
from signsym.experiments.context.scoring import count_matches, rates
from signsym.text.ppocr import confidence
from signsym.text.ppocr.detection import find_regions
from signsym.text.ppocr.other_scripts import rivals
from signsym.text.ppocr.recognition import read_regions
from signsym.text.words import fold
from tools.word_scenes import lone_sign, photographs


def verdict(word: Word, scene: Scene) -> bool | None:
    """Whether its text and outline are right. None where the annotations cannot tell."""
    text, own = fold(word.text), word.shape
    if not text or not text.isascii():
        return None
    if any((own & other.shape).area > 0.5 * own.area for other in scene.illegible):
        return None
    twins = (true.shape for true in scene.words if fold(true.text) == text)
    least = 0.5 if len(text) > 2 else 0.25  # annotators outline a lone letter in many ways
    return any((own & twin).area > least * (own | twin).area for twin in twins)


def training_scenes(folders: Sequence[Path]) -> Iterator[tuple[Array, Scene]]:
    for folder in folders:
        yield from photographs(folder)
    rng = np.random.default_rng(0)
    yield from (lone_sign(rng) for _ in range(60))


def fit(folders: Sequence[Path]) -> None:
    rows, right = [], []
    for image, scene in training_scenes(folders):
        readings = read_regions(image, find_regions(image, ReaderSettings().sides), "eng")
        for reading, row in zip(readings, confidence.evidence(readings), strict=True):
            if (known := verdict(reading.word, scene)) is not None:
                rows.append(list(row.values()))
                right.append(known)
    model = LogisticRegression(C=3, fit_intercept=False, max_iter=1000).fit(rows, right)
    weights = dict(zip(row, model.coef_[0].round(2).tolist(), strict=True))
    confidence.WEIGHTS.write_text(json.dumps(weights, indent=1) + "\n")


def calibration_error(said: Array, right: Array) -> float:
    """The expected gap between confidence and accuracy, over ten bins of equal width."""
    bins = np.minimum(10 * said, 9).astype(int)
    return float(abs(np.bincount(bins, said - right)).sum() / len(said))


def mistakes(words: Sequence[Word], scene: Scene) -> Iterator[str]:
    """What became of each true word of three characters or more, and the words on no text."""
    for true in (true for true in scene.words if len(fold(true.text)) >= 3):
        there = rivals(true, words)
        same = [word for word in there if fold(word.text) == fold(true.text)]
        if same:
            yield "right" if any(verdict(word, scene) for word in same) else "outline"
        else:
            yield "misread" if there else "missed"
    for word in words:
        on_text = rivals(word, scene.words)
        if len(fold(word.text)) >= 3 and verdict(word, scene) is False and not on_text:
            yield "false"


def check(folder: Path) -> None:
    scenes = [scene for scene in read_scenes(folder) if scene.split == "test"]
    found = TextReader("best").read([folder / scene.key for scene in scenes])
    pairs = list(zip(found, scenes, strict=True))
    judged = [(word.confidence, verdict(word, scene)) for words, scene in pairs for word in words]
    said, right = np.array([pair for pair in judged if pair[1] is not None]).T
    scores = rates([count_matches(words, scene.words, scene.illegible) for words, scene in pairs])
    print(
        folder.name, *(f"{k} {a.sum() / b.sum():.1%}" for k, (a, b) in scores.items()), sep="\n  "
    )
    print(f"  calibration error {calibration_error(said, right):.1%} on {len(said)} words")
    print(" ", dict(Counter(kind for pair in pairs for kind in mistakes(*pair))))


if __name__ == "__main__":
    action, *names = sys.argv[1:]
    if action == "fit":
        fit([Path(name) for name in names])
    else:
        for name in names:
            check(Path(name))
