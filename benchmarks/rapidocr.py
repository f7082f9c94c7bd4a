"""Read beside RapidOCR, both on every core: python -m benchmarks.rapidocr data/icdar15"""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from time import perf_counter

from benchmarks.pages import write_page
from signsym import TextReader, Word
from signsym.datasets.scenes import Scene, read_scenes
from signsym.experiments.context.scoring import count_matches, rates
from signsym.experiments.report.formats import markdown
from signsym.text.readers.rapidocr import peer, words_of

Read = Callable[[Sequence[Path]], list[list[Word]]]
ROUNDS = 2


def ours(files: Sequence[Path]) -> list[list[Word]]:
    return list(TextReader("best").read(files))


def theirs(files: Sequence[Path]) -> list[list[Word]]:
    return [list(words_of(peer()(file))) for file in files]


def measure(read: Read, folder: Path, scenes: Sequence[Scene]) -> tuple[float, float]:
    """Word F, and the milliseconds an image of the quicker round. The first loads the networks."""
    seconds = []
    for _ in range(ROUNDS):
        start = perf_counter()
        found = read([folder / scene.key for scene in scenes])
        seconds.append(perf_counter() - start)
    counts = [count_matches(w, s.words, s.illegible) for w, s in zip(found, scenes, strict=True)]
    part, whole = rates(counts)["word F"]
    return 100 * part.sum() / whole.sum(), 1000 * min(seconds) / len(scenes)


def main(folders: Sequence[Path]) -> None:
    rows = [["test images", "our F", "peer's F", "ours (ms)", "peer (ms)", "times as fast"]]
    for folder in folders:
        scenes = [scene for scene in read_scenes(folder) if scene.split == "test"]
        our_f, our_time = measure(ours, folder, scenes)
        their_f, their_time = measure(theirs, folder, scenes)
        figures = (f"{figure:.1f}" for figure in (our_f, their_f, our_time, their_time))
        rows.append([f"{folder.name}, {len(scenes)}", *figures, f"{their_time / our_time:.2f}"])
        print(*rows[-1], sep=" | ", flush=True)
    note = (
        "`--profile best` and RapidOCR as installed, each on every core, from files to words. "
        "Times are for an image, with the networks loaded."
    )
    command = "python -m benchmarks.rapidocr"
    write_page("rapidocr", "Reading beside RapidOCR", command, note, markdown(rows))


if __name__ == "__main__":
    main([Path(folder) for folder in sys.argv[1:]])
