"""Draw the manual's picture from generated data: python -m tools.pictures"""

import tempfile
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from signsym import SymbolClassifier, read_text, remove_background
from signsym.datasets.examples import write_examples
from signsym.io.images import load_image
from signsym.symbols.sheets.marking import with_symbols
from signsym.text.drawing import with_words

PICTURE = Path(__file__).parent.parent / "docs" / "overview.png"


def main(folder: Path) -> None:
    write_examples(folder)
    sign, plan = folder / "sign.jpg", folder / "plans" / "sheet0.png"
    drawings = sorted((folder / "legend").iterdir())
    model = SymbolClassifier().fit(drawings, [path.stem for path in drawings])
    (found,), words = model.find([plan]), read_text(sign)
    legend = np.vstack(
        [
            np.hstack(
                [
                    np.pad(load_image(p), ((40, 40), (40, 40), (0, 0)), constant_values=255)
                    for p in row
                ]
            )
            for row in (drawings[:3], drawings[3:])
        ]
    )
    counts = ", ".join(f"{count} {name}" for name, count in found["counts"].items())
    panels = {
        "A photograph without its background": remove_background(sign),
        f"signsym read: {' '.join(word.text for word in words)}": with_words(
            load_image(sign), words
        ),
        "A legend, one drawing a class": legend,
        f"signsym find: {counts}": with_symbols(
            load_image(plan), found["symbols"], model.classes_.tolist()
        ),
    }
    figure = Figure(figsize=(11, 7.6), layout="constrained")
    for axes, (title, image) in zip(figure.subplots(2, 2).ravel(), panels.items(), strict=True):
        axes.imshow(image)
        axes.set(xticks=[], yticks=[])
        axes.set_title(title, fontsize=9)
    figure.savefig(PICTURE, dpi=100)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
