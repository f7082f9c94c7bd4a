"""Pack the drawings of the training source and the test source, as ink."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from signsym.base import InputError
from signsym.config.data import SymbolSlot, dataset_name, locate
from signsym.datasets.boxes import read_sheets
from signsym.datasets.names import scored_split
from signsym.datasets.symbols import read_symbols
from signsym.experiments.pipeline.stage import Stage
from signsym.io.images import Source, load_image, pages_of
from signsym.io.packs import write_json, write_pack
from signsym.learning.folds import require_classes
from signsym.runtime.loading import load_all
from signsym.symbols.normalisation import find_ink, load_ink
from signsym.symbols.samples import digest, pack_ink, unpack_ink

PROTOCOLS = {"degrade": "degraded as in GREC2003", "split": "2/3 to train", "transfer": "all train"}


class Drawing(NamedTuple):
    name: str
    source: Source
    label: str
    split: str = ""


def main(stage: Stage) -> None:
    slot = stage.params.symbols
    listed = list(drawings(locate(slot.train), "*"))
    source = [drawing for drawing in listed if drawing.split in ("", "train")]
    labels = {drawing.label for drawing in source}
    require_classes(labels, slot.train, least=1)
    tested, datasets = test_source(slot, listed, labels), {}
    protocol: str = slot.protocol
    if protocol == "auto":
        own = "transfer" if len(source) < len(listed) else "split"
        protocol = "degrade" if len(labels) == len(source) else own
    if protocol == "transfer" and not tested:
        raise InputError("symbols.protocol is transfer, so symbols.test must name a test source")
    if protocol == "split" and len(labels) == len(source):
        raise InputError(f"{slot.train} has one drawing a class: there are none to split off")
    size = f"{len(source):,} drawings of {len(labels)} classes; {PROTOCOLS[protocol]}"
    datasets["symbols"] = {"name": dataset_name(slot.train), "size": size}
    if tested:
        size = f"{len(tested):,} drawings matching {slot.test_pattern}"
        datasets["test source"] = {"name": dataset_name(slot.test or slot.train), "size": size}
    inks = load_all(ink_file, [drawing.source for drawing in source + tested], "symbols")
    sets = ["legend" if protocol == "transfer" else "plain"] * len(source) + ["test source"] * len(
        tested
    )
    rows = [
        {
            "name": drawing.name,
            "label": drawing.label,
            "set": name,
            "group": digest(unpack_ink(ink)),
        }
        for drawing, name, ink in zip(source + tested, sets, inks, strict=True)
    ]
    write_pack(stage.out / "drawings.zip", enumerate(inks), compress=True)
    write_json(stage.out / "drawings.json", {"ideal": protocol == "degrade", "rows": rows})
    write_json(stage.out / "dataset.json", datasets)


def test_source(slot: SymbolSlot, listed: list[Drawing], labels: set[str]) -> list[Drawing]:
    """`symbols.test`, or else the training folder's own held-out split."""
    if not slot.test:
        scored = scored_split({drawing.split for drawing in listed})
        found = [drawing for drawing in listed if drawing.split == scored]
    else:
        folder = locate(slot.test)
        found = list(crops(folder, slot.test_pattern, labels)) or list(
            drawings(folder, slot.test_pattern)
        )
        if not found:
            raise InputError(
                f"no file in {slot.test} matches symbols.test_pattern, {slot.test_pattern}"
            )
    if unknown := {drawing.label for drawing in found} - labels:
        raise InputError(
            f"the class {min(unknown)!r} is tested, but {slot.train} has none to train"
        )
    return found


def drawings(folder: Path, pattern: str) -> Iterator[Drawing]:
    for path, label, split in read_symbols(folder):
        pages = pages_of(path) if path.match(pattern) else []
        for number, page in enumerate(pages, 1):
            name = os.path.relpath(path, folder) + (f", page {number}" if len(pages) > 1 else "")
            yield Drawing(name, page, label, split)


def crops(folder: Path, pattern: str, labels: set[str]) -> Iterator[Drawing]:
    """The boxed symbols of sheets. Classes that are not in the legend are passed over."""
    for path, symbols in read_sheets(folder, pattern):
        sheet = load_image(path)
        for label, box in (symbol for symbol in symbols if symbol[0] in labels):
            x0, y0, x1, y1 = map(int, box)
            name = f"{path.relative_to(folder)} at {x0}, {y0}"
            if find_ink(crop := sheet[y0:y1, x0:x1].copy()).any():
                yield Drawing(name, crop, label)
            else:
                print(f"{name}: left out, as there is nothing in the box")


def ink_file(source: Source) -> bytes:
    return pack_ink(load_ink(source))
