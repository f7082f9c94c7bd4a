"""Call one public function twice, and print the seconds. Nothing heavy is imported beforehand."""

import json
import sys
from collections.abc import Callable
from functools import cached_property
from importlib import import_module
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np

import signsym


class Inputs:
    """The files of one size. What is made from them is made on first use."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.photo = folder / "photo.jpg"
        self.context_file = folder / "context.cxt"

    def labelled(self, kind: str) -> list[list[str]]:
        """The paths, and their labels."""
        return json.loads((self.folder / f"{kind}.json").read_bytes())

    def model_file(self, kind: str) -> Path:
        return self.folder / f"{kind}.model"

    @cached_property
    def photo_model(self) -> Any:
        return signsym.load_model(self.model_file("photos"))

    @cached_property
    def symbol_model(self) -> Any:
        return signsym.load_model(self.model_file("symbols"))

    @cached_property
    def arrays(self) -> dict[str, Any]:
        return dict(np.load(self.folder / "arrays.npz"))

    @cached_property
    def context(self) -> Any:
        return fca().read_context(self.context_file)

    @cached_property
    def top(self) -> Any:
        return fca().Lattice.bounded(self.context, 500)


def fca() -> Any:
    return import_module("signsym.lattice")


def count_classifier(counts: Any) -> Any:
    return signsym.LatticeClassifier().fit(counts, np.arange(len(counts)) % 10).predict(counts)


def _fit(model: Any, labelled: list[list[str]]) -> Any:
    return model.fit(*labelled)


def on_demand(context: Any) -> Any:
    a, b = context.closure(context.attributes[:1]), context.object_closure(context.objects[:1])
    return context.lower_neighbours(context.join(a, b)), context.upper_neighbours(
        context.meet(a, b)
    )


FUNCTIONS: dict[str, Callable[[Inputs], Any]] = {
    "read_text": lambda i: signsym.read_text(i.photo),
    "remove_background": lambda i: signsym.remove_background(i.photo),
    "surf": lambda i: signsym.surf(i.arrays["grey"], i.arrays["points"], 2),
    "PhotoClassifier.fit": lambda i: _fit(signsym.PhotoClassifier(), i.labelled("photos")),
    "PhotoClassifier.predict": lambda i: i.photo_model.predict(i.labelled("photos")[0]),
    "PhotoClassifier.explain": lambda i: i.photo_model.explain(i.labelled("photos")[0]),
    "PhotoClassifier.save": lambda i: i.photo_model.save(i.folder / "copy.model"),
    "load_model, photos": lambda i: signsym.load_model(i.model_file("photos")),
    "SymbolClassifier.fit": lambda i: _fit(signsym.SymbolClassifier(), i.labelled("symbols")),
    "SymbolClassifier.predict": lambda i: i.symbol_model.predict(i.labelled("symbols")[0]),
    "SymbolClassifier.explain": lambda i: i.symbol_model.explain(i.labelled("symbols")[0]),
    "SymbolClassifier.save": lambda i: i.symbol_model.save(i.folder / "copy.model"),
    "load_model, symbols": lambda i: signsym.load_model(i.model_file("symbols")),
    "LatticeClassifier.fit and predict": lambda i: count_classifier(i.arrays["counts"]),
    "read_context": lambda i: fca().read_context(i.context_file),
    "write_context": lambda i: fca().write_context(i.context, i.folder / "copy.cxt"),
    "Context.to_frame and from_frame": lambda i: fca().Context.from_frame(i.context.to_frame()),
    "Context: closures, meet, join and neighbours": lambda i: on_demand(i.context),
    "Lattice": lambda i: fca().Lattice(i.context),
    "Lattice and its edges": lambda i: fca().Lattice(i.context).edges,
    "Lattice and each concept by name": lambda i: list(fca().Lattice(i.context)),
    "association_rules": lambda i: fca().association_rules(i.top, 0.8),
    "draw_hasse": lambda i: fca().draw_hasse(i.top).savefig(i.folder / "lattice.svg"),
}

if __name__ == "__main__":
    function, inputs = FUNCTIONS[sys.argv[1]], Inputs(Path(sys.argv[2]))
    seconds = []
    for _ in range(2):
        start = perf_counter()
        function(inputs)
        seconds.append(perf_counter() - start)
    print(json.dumps(seconds))
