"""Rebuild the seed model in the package from the training scenes of some sets:

    python -m tools.seed_model data/icdar03 data/icdar15 data/total-text

It is the default reader's, kept small by fewer trees and larger leaves.
"""

import sys
from pathlib import Path

from signsym.datasets.scenes import read_scenes
from signsym.text.reader import TextReader
from signsym.text.seeds import PACKAGED


def rebuild(folders: list[Path]) -> None:
    scenes = [((folder / s.key).read_bytes(), s) for folder in folders for s in read_scenes(folder)]
    tested = {file for file, scene in scenes if scene.split == "test"}
    files, words = zip(*((file, s.words) for file, s in scenes if file not in tested), strict=True)
    TextReader(settings={"forest": {"trees": 60, "min_leaf": 4}}).fit(files, words).save(PACKAGED)
    print(f"{PACKAGED.name}: {len(files)} scenes, {PACKAGED.stat().st_size:,} bytes")


if __name__ == "__main__":
    rebuild(list(map(Path, sys.argv[1:])))
