"""Train a model as `signsym train symbols` does, and find its symbols on whole sheets."""

from functools import partial
from typing import Any

from signsym.base import InputError
from signsym.config.data import dataset_name, locate
from signsym.datasets.boxes import BoxedSheet, read_sheets
from signsym.datasets.symbols import read_legend
from signsym.experiments.galois.finding import best_threshold, class_cells, measures
from signsym.experiments.galois.templates import match_templates
from signsym.experiments.pipeline.stage import Stage
from signsym.experiments.tables import Cell, write_results
from signsym.io.files import write_whole
from signsym.io.images import encode, load_image, pages_of, resize
from signsym.io.packs import write_json
from signsym.runtime.parallel import each
from signsym.symbols.recogniser import SymbolClassifier
from signsym.symbols.sheets.marking import with_symbols
from signsym.symbols.sheets.scoring import THRESHOLD, score_sheet

FAINTEST = 0.03  # the least score that AP ranks

Symbols = list[dict[str, Any]]


def main(stage: Stage) -> None:
    slot = stage.params.sheets
    if not slot.path:
        return
    sheets = read_sheets(locate(slot.path), slot.pattern)
    if not sheets:
        raise InputError(f"no boxed sheet in {slot.path} matches sheets.pattern, {slot.pattern}")
    drawings, boxed = read_legend(locate(slot.legend))
    legend = [
        (page, d.label) for d in drawings if d.split in ("", "train") for page in pages_of(d.path)
    ]
    images, labels = [image for image, _ in legend], [label for _, label in legend]
    model = SymbolClassifier(settings=stage.params).fit(images, labels, boxed.get("train", []))
    model.save(stage.out / "legend.model")
    classes = list(slot.classes) or model.classes_.tolist()
    if unknown := set(classes) - set(model.classes_):
        raise InputError(f"sheets.classes names {min(unknown)!r}, which {slot.legend} lacks")

    methods = {"signsym": partial(find, model)}
    if slot.templates and legend:
        methods["template matching"] = partial(match_templates, legend)
    names = [sheet.path.relative_to(locate(slot.path)).as_posix() for sheet in sheets]
    cells: list[Cell] = []
    for method, search in methods.items():
        found = list(each(search, sheets, method, size=1))
        scored = [score_sheet(f, s.symbols, classes) for f, s in zip(found, sheets, strict=True)]
        ours = method == "signsym"
        cells += measures(method, names, scored, THRESHOLD if ours else best_threshold(scored))
        if ours:
            cells += class_cells(names, scored)
            sure = [symbol for symbol in found[0] if symbol["score"] >= THRESHOLD]
            marked = with_symbols(load_image(sheets[0].path), sure, model.classes_.tolist())
            write_whole(stage.out / "gallery_sheets.png", encode(resize(marked, 1400)))
    write_results(stage.out, cells)
    size = f"{len(sheets)} sheets; {len(classes)} classes, learnt from {dataset_name(slot.legend)}"
    write_json(
        stage.out / "dataset.json", {"sheets": {"name": dataset_name(slot.path), "size": size}}
    )


def find(model: SymbolClassifier, sheet: BoxedSheet) -> Symbols:
    return model.find([sheet.path], FAINTEST)[0]["symbols"]
