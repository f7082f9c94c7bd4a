"""Section III and Fig. 4: GREC2003's protocol, also turned and occluded, for ideal drawings."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from signsym.config.symbols import DegradeSettings
from signsym.experiments.gallery import save_gallery
from signsym.io.packs import Pack, read_json, write_json, write_pack
from signsym.runtime.parallel import each
from signsym.symbols.samples import pack_ink, samples, unpack_ink


def main(out: Path, ingest_symbols: Path, degrade: DegradeSettings) -> None:
    given = read_json(ingest_symbols / "drawings.json")
    drawings = Pack(ingest_symbols / "drawings.zip")
    ideal = [i for i, row in enumerate(given["rows"]) if given["ideal"] and row["set"] == "plain"]
    rows: list[dict[str, Any]] = []

    def pages() -> Iterator[bytes]:
        made = each(
            partial(degraded, degrade), [(i, drawings[i]) for i in ideal], "degrading", size=1
        )
        for i, row in enumerate(given["rows"]):
            for name, level, page in next(made) if i in ideal else [(row["set"], 0, drawings[i])]:
                rows.append({**row, "set": name, "level": level})
                yield page

    write_pack(out / "pages.zip", enumerate(pages()), compress=True)
    write_json(out / "samples.json", rows)
    pack = Pack(out / "pages.zip")
    shown = {(row["label"], row["level"]): i for i, row in enumerate(rows) if row["set"] == "plain"}
    cells = [
        (f"degradation {level}" if level else label, ~unpack_ink(pack[i]) * np.uint8(255))
        for (label, level), i in list(shown.items())[:27]
    ]
    save_gallery(
        out / "gallery_degradations.png", [cells[i : i + 9] for i in range(0, len(cells), 9)], 1.5
    )


def degraded(settings: DegradeSettings, drawing: tuple[int, bytes]) -> list[tuple[str, int, bytes]]:
    return [
        (name, level, pack_ink(ink))
        for name, level, ink in samples(unpack_ink(drawing[1]), settings, drawing[0])
    ]
