"""Section III and Fig. 4: GREC2003's protocol, also turned and occluded, for ideal drawings."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from signsym.config.symbols import DegradeSettings
from signsym.experiments.gallery import save_gallery
from signsym.experiments.pipeline.stage import Stage
from signsym.io.packs import Pack, read_json, write_json, write_pack
from signsym.runtime.parallel import each
from signsym.symbols.samples import digest, pack_ink, samples, unpack_ink


def main(stage: Stage) -> None:
    given = read_json(stage.inputs["ingest_symbols"] / "drawings.json")
    drawings = Pack(stage.inputs["ingest_symbols"] / "drawings.zip")
    ideal = [i for i, row in enumerate(given["rows"]) if given["ideal"] and row["set"] == "plain"]
    rows: list[dict[str, Any]] = []

    def pages() -> Iterator[bytes]:
        jobs = [(i, drawings[i]) for i in ideal]
        made = each(partial(degraded, stage.params.degrade), jobs, "degrading", size=1)
        for i, row in enumerate(given["rows"]):
            family = next(made) if i in ideal else [(row["set"], 0, drawings[i])]
            for number, (kind, level, page) in enumerate(family):
                name = row["name"] + (
                    f", {kind}, degradation {level}, no. {number}" if level else ""
                )
                own = {
                    "name": name,
                    "set": kind,
                    "level": level,
                    "digest": digest(unpack_ink(page)),
                }
                rows.append(row | own)
                yield page

    write_pack(stage.out / "pages.zip", enumerate(pages()), compress=True)
    write_json(stage.out / "samples.json", rows)
    pack = Pack(stage.out / "pages.zip")
    shown = {
        (r["label"], r["level"]): i for i, r in enumerate(rows) if r["set"] in ("plain", "legend")
    }
    cells = [
        (f"degradation {level}" if level else label, ~unpack_ink(pack[i]) * np.uint8(255))
        for (label, level), i in list(shown.items())[:27]
    ]
    grid = [cells[i : i + 9] for i in range(0, len(cells), 9)]
    save_gallery(stage.out / "gallery_degradations.png", grid, 1.5)


def degraded(settings: DegradeSettings, drawing: tuple[int, bytes]) -> list[tuple[str, int, bytes]]:
    found = samples(unpack_ink(drawing[1]), settings, drawing[0])
    return [(kind, level, pack_ink(ink)) for kind, level, ink in found]
