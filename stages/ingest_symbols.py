"""Pack the drawings of the training source and the test source, as ink."""

from pathlib import Path

from signsym.base import InputError
from signsym.config.data import SymbolSlot, dataset_name, locate
from signsym.datasets.symbols import is_ideal, read_symbols
from signsym.io.packs import write_json, write_pack
from signsym.learning.folds import require_classes
from signsym.runtime.loading import load_all
from signsym.symbols.normalisation import load_ink
from signsym.symbols.samples import digest, pack_ink, unpack_ink

RAW = ("work/check_setup/symbols.json", "data/demo/symbols")


def main(out: Path, symbols: SymbolSlot) -> None:
    source = read_symbols(locate(symbols.train))
    ideal = is_ideal(source) if symbols.protocol == "auto" else symbols.protocol == "degrade"
    labels = [symbol.label for symbol in source]
    require_classes(labels * (1 + ideal), symbols.train)
    size = f"{len(source):,} drawings of {len(set(labels))} classes; " + (
        "degraded as in GREC2003" if ideal else "2/3 to train"
    )
    datasets = {"symbols": {"name": dataset_name(symbols.train), "size": size}}
    transfer = []
    if symbols.test:
        transfer = [
            symbol
            for symbol in read_symbols(locate(symbols.test))
            if symbol.path.match(symbols.test_pattern)
        ]
        if not transfer:
            raise InputError(
                f"no file in {symbols.test} matches symbols.test_pattern, {symbols.test_pattern}"
            )
        if unknown := {symbol.label for symbol in transfer} - set(labels):
            raise InputError(
                f"{symbols.test} has the class {min(unknown)!r}, which {symbols.train} lacks"
            )
        datasets["test source"] = {
            "name": dataset_name(symbols.test),
            "size": f"{len(transfer):,} drawings matching {symbols.test_pattern}",
        }
    files = load_all(ink_file, [symbol.path for symbol in source + transfer], "symbols")
    rows = [
        {
            "label": symbol.label,
            "set": "plain" if i < len(source) else "test source",
            "group": digest(unpack_ink(file)),
        }
        for i, (symbol, file) in enumerate(zip(source + transfer, files, strict=True))
    ]
    write_pack(out / "drawings.zip", enumerate(files), compress=True)
    write_json(out / "drawings.json", {"ideal": ideal, "rows": rows})
    write_json(out / "dataset.json", datasets)


def ink_file(path: Path) -> bytes:
    return pack_ink(load_ink(path))
