"""Fit signsym/symbols/sheets/judges.json: python -m tools.sheet_judges DATA SCRATCH

It uses development sheets only, and prints each set's F, also by a judge of places that lacks it.
SCRATCH keeps the lattices and networks. The search asks the present judge of a fit where to look
again, so a change of cues needs two runs.
"""

import sys
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
from scipy.special import expit
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler

from signsym import SymbolClassifier, load_model
from signsym.base import Array
from signsym.datasets.boxes import read_sheets
from signsym.datasets.demo_symbols import SYMBOLS, draw_symbol
from signsym.datasets.symbols import read_symbols
from signsym.io.images import Source, load_image, to_grey
from signsym.io.packs import write_json
from signsym.runtime.parallel import each
from signsym.symbols.finders.network import together
from signsym.symbols.finders.strokes import Finder
from signsym.symbols.sheets.confirming import cut_out, place_cues
from signsym.symbols.sheets.examples import Example, drawn_example
from signsym.symbols.sheets.hits import Hits, overlaps
from signsym.symbols.sheets.judges import WEIGHTS, log_odds
from signsym.symbols.sheets.learning import Marked, learn_finder
from signsym.symbols.sheets.lessons import train
from signsym.symbols.sheets.making import make_sheet
from signsym.symbols.sheets.matching import Matches, match
from signsym.symbols.sheets.net import trained_net
from signsym.symbols.sheets.paper import load_paper
from signsym.symbols.sheets.scanning import scan

STEPS = 3000
Legend = list[tuple[Source, str]]


class Set(NamedTuple):
    name: str  # its first word names its legend
    legend: Legend
    sheets: Sequence[Marked]

    @property
    def classes(self) -> list[str]:
        return sorted({label for _, label in self.legend})

    def examples(self) -> list[Example]:
        return [drawn_example(image, self.classes.index(label)) for image, label in self.legend]


class Rows(NamedTuple):
    cues: Array
    right: Array
    symbols: int  # that were there to find


def development_sets(data: Path) -> Iterator[Set]:
    def legend(folder: str) -> Legend:
        return [(path, label) for path, label, _ in read_symbols(data / folder)]

    plans, models = read_sheets(data / "sesyd-plans", "file_?.*"), legend("sesyd-models")
    yield Set("plans", models, plans[:6])
    yield Set("plans with hollow walls", models, [(hollowed(p), boxes) for p, boxes in plans[6:]])
    yield Set("pid", legend("pid/legend"), read_sheets(data / "pid/sheets", "[012].*"))
    circuits = read_sheets(data / "schematics/train")[50:]
    yield Set("schematics", legend("schematics/legend"), circuits)
    drawn: Legend = [(draw_symbol(strokes), name) for name, strokes in SYMBOLS.items()]
    yield Set("generated", drawn, made_sheets(Set("", drawn, []), 0.2))
    solva = legend("solva")
    by_class = [[row for row in solva if row[1] == name] for name in Set("", solva, []).classes]
    others = Set("", [row for rows in by_class for row in rows[5::20]], [])
    yield Set("solva", [row for rows in by_class for row in rows[:100:20]], made_sheets(others, 0))


def hollowed(plan: Source) -> Array:
    grey = to_grey(load_image(plan))
    walls = cv2.morphologyEx(~grey, cv2.MORPH_OPEN, np.ones((19, 19), np.uint8))
    return grey | cv2.erode(walls, np.ones((15, 15), np.uint8))


def made_sheets(source: Set, bend: float) -> list[Marked]:
    rng, examples = np.random.default_rng(0), source.examples()
    sheets = (make_sheet(examples, (700, 700), rng, (34, 80), bend, 0.7) for _ in range(8))
    return [
        (~ink, [(source.classes[i], box) for i, box in zip(labels, boxes, strict=True)])
        for ink, boxes, labels in sheets
    ]


def finder_of(found: Set) -> tuple[Finder, Array]:
    images, labels = zip(*found.legend, strict=True)
    params, classes = SymbolClassifier().params, np.array(found.classes)
    learnt, _ = learn_finder(images, np.array(labels), [], classes, params)
    return Finder(learnt, len(classes)), learnt["sizes"]


def matches_of(found: Set) -> list[Matches]:
    finder, _ = finder_of(found)
    return [match(load_paper(image).ink, finder.shapes, finder.views) for image, _ in found.sheets]


def overlap_with_truth(found: Set, sheet: Marked, outlines: Array, labels: Array) -> Array:
    """For each true symbol and each outline; 0 where their classes differ."""
    boxes = np.hstack([outlines.min(axis=1), outlines.max(axis=1)]) / load_paper(sheet[0]).zoom
    same = np.array([[label] for label, _ in sheet[1]]) == np.array(found.classes)[labels]
    return overlaps(np.array([[box] for _, box in sheet[1]]), boxes) * same


def fit_rows(found: Set, matches: list[Matches]) -> Rows:
    """A true symbol's best fits are right. Its poorer ones teach nothing."""
    shapes, cues, right = finder_of(found)[0].shapes, [], []
    for sheet, fits in zip(found.sheets, matches, strict=True):
        overlap = overlap_with_truth(
            found, sheet, fits.outlines(shapes), shapes.labels[fits.shapes]
        )
        closeness = fits.cues[:, 0] - np.exp(fits.cues[:, 1]) - fits.cues[:, 3] ** 2
        quality = np.where(overlap > 0.5, closeness, -np.inf)
        best = (quality > quality.max(axis=1, keepdims=True, initial=-9) - 0.1).any(axis=0)
        used = best | (overlap < 0.4).all(axis=0)
        cues.append(fits.cues[used])
        right.append(best[used])
    return Rows(np.vstack(cues), np.concatenate(right), 0)


def place_rows(scratch: Path, weights: Any, job: tuple[Set, list[Matches]]) -> dict[str, Rows]:
    found, matches = job
    finder, sizes = finder_of(found)
    lattice, net = (scratch / f"{found.name.split()[0]}.{kind}" for kind in ("model", "npz"))
    if not lattice.exists():
        SymbolClassifier().fit(*zip(*found.legend, strict=True)).save(lattice)
    if not net.exists() and found.name != "generated":  # on its own kind of sheet it would shine
        np.savez(net, allow_pickle=False, **train(found.examples(), [], len(sizes), STEPS, 0))
    model: Any = load_model(lattice)
    parts: dict[str, list[tuple[Array, Any]]] = {}
    for sheet, fits in zip(found.sheets, matches, strict=True):
        ink = load_paper(sheet[0]).ink
        hits: dict[str, Hits] = {}
        hits["strokes place"] = finder.places(fits._replace(odds=log_odds(weights, fits.cues)))
        if net.exists():
            seen = scan([trained_net(dict(np.load(net)), len(sizes))], ink)
            hits["network place"] = together(seen, hits["strokes place"])
        for name, places in ((name, h) for name, h in hits.items() if len(h.odds)):
            chances, _ = model._confirm([cut_out(ink, outline) for outline in places.outlines])
            labels, cues = place_cues(places, chances, sizes)
            overlap = overlap_with_truth(found, sheet, places.outlines, labels)
            parts.setdefault(name, []).append((cues, (overlap > 0.5).any(axis=0)))
    symbols = sum(label in found.classes for _, boxes in found.sheets for label, _ in boxes)
    return {
        name: Rows(np.vstack([c for c, _ in p]), np.concatenate([r for _, r in p]), symbols)
        for name, p in parts.items()
    }


def fitted(sets: Sequence[Rows], hidden: int, penalty: float, even: float) -> list[Array]:
    """With `even` at 1 every set counts alike, and at 0 every row."""
    cues, right = np.vstack([s.cues for s in sets]), np.concatenate([s.right for s in sets])
    say = np.concatenate([np.full(len(s.right), (500 / s.right.sum()) ** even) for s in sets])
    scaler = StandardScaler().fit(cues)
    model = MLPClassifier(
        (hidden,), "tanh", alpha=penalty, learning_rate_init=0.004, random_state=0
    )
    model.fit(scaler.transform(cues), right, say / say.mean())
    first = model.coefs_[0] / scaler.scale_[:, None]
    bias = model.intercepts_[0] - scaler.mean_ @ first
    return [part.round(4) for part in (first, bias, model.coefs_[1][:, 0], model.intercepts_[1])]


def f_score(weights: list[Array], rows: Rows) -> float:
    kept = expit(log_odds(weights, rows.cues)) >= 0.5
    return 200 * rows.right[kept].sum() / (kept.sum() + rows.symbols)


def main(data: Path, scratch: Path) -> None:
    scratch.mkdir(parents=True, exist_ok=True)
    sets = list(development_sets(data))
    jobs = list(zip(sets, each(matches_of, sets, "matching", size=1), strict=True))
    judges = {"fit": fitted([fit_rows(*job) for job in jobs], 24, 0.02, 1)}
    places = list(each(partial(place_rows, scratch, judges["fit"]), jobs, "places", size=1))
    for name in ("strokes place", "network place"):
        rows = {s.name: found[name] for s, found in zip(sets, places, strict=True) if name in found}
        judges[name] = fitted(list(rows.values()), 6, 0.3, 0.5)
        for held, own in rows.items():
            rest = [found for other, found in rows.items() if other.split()[0] != held.split()[0]]
            seen, unseen = (f_score(w, own) for w in (judges[name], fitted(rest, 6, 0.3, 0.5)))
            print(f"{name}, {held}: F {seen:.1f}; {unseen:.1f} without that set")
    write_json(WEIGHTS, {name: [p.tolist() for p in parts] for name, parts in judges.items()})


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
