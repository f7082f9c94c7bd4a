"""Section 4.2: each photograph's bag of bigrams."""

from pathlib import Path

from scipy import sparse

from signsym.config.photos import LITERAL_BIGRAMS, BigramSettings
from signsym.io.packs import read_json
from signsym.photos.bigrams import bag_of_bigrams


def main(out: Path, read_photos: Path, bigrams: BigramSettings) -> None:
    for level, texts in read_json(read_photos / "texts.json").items():
        sparse.save_npz(
            out / f"{level}.npz",
            bag_of_bigrams(texts, bigrams if level == "default" else LITERAL_BIGRAMS),
        )
