"""Run the `context` profile at Con-Text's size, and write benchmarks/full_size.md: make full-size

The photographs are generated under the real ids, classes and folds, so only the costs are kept.
"""

import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

from benchmarks.pages import table, write_page
from benchmarks.stages import COSTS, Cost, repro, side_by_side
from signsym.datasets.demo_photos import paint_shop, write_lists
from signsym.datasets.photos import CONTEXT_CLASSES, Photo, read_context
from signsym.experiments.project import init
from signsym.io.files import write_whole
from signsym.runtime.parallel import each, workers

PROJECT, GENERATED = Path("runs/full-size"), Path("runs/full-size-data")
PER_IMAGE = ("ingest_photos", "read_photos", "build_pyramids")
MOST_SECONDS, MOST_MEMORY, MOST_CACHE = 7200, 12_000, 15_000  # the last two in MB


def paint(listed: list[Photo], folder: Path) -> None:
    """Photographs of 500 x 375 px, in Con-Text's layout. Those of an earlier run are kept."""
    shops = {
        path: (CONTEXT_CLASSES.index(photo.labels[0]), i)
        for i, photo in enumerate(listed)
        if not (path := folder / "JPEGImages" / photo.path.name).exists()
    }
    painted = each(partial(paint_shop, seed=0, width=500), shops.values(), "painting")
    for path, file in zip(shops, painted, strict=True):
        write_whole(path, file)
    write_lists(folder, listed)


def run(listed: list[Photo], *stages: str) -> dict[str, Cost]:
    folder = GENERATED / f"generated-{len(listed)}"
    paint(listed, folder)
    # Under a name of its own, so that the project's report never calls it Con-Text.
    params = PROJECT / "params.yaml"
    profile = params.read_text()
    params.write_text(profile.replace("data/sets/context", str(folder.resolve())))
    costs = repro(PROJECT, *stages)
    params.write_text(profile)
    return costs


def megabytes(path: Path) -> float:
    """On disk, where a file and its hard link in the cache count once."""
    return int(subprocess.check_output(["du", "-sk", path]).split()[0]) * 1024 / 1e6


def main(data: Path) -> None:
    listed = read_context(data / "context")
    shutil.rmtree(PROJECT, ignore_errors=True)
    init(PROJECT, ["context"], data)
    full, cache = run(listed), megabytes(PROJECT / ".dvc" / "cache")
    stored = {stage: megabytes(PROJECT / "work" / stage) for stage in PER_IMAGE}
    tenth = run(few := listed[::10], "score_photos")
    for stage in ("DVC's start", "whole run"):  # not the same work as in the full run
        del tenth[stage]

    whole = full["whole run"]
    limits = {
        "time (s)": (whole.seconds, MOST_SECONDS),
        "memory (MB)": (whole.megabytes, MOST_MEMORY),
        "DVC's cache (MB)": (cache, MOST_CACHE),
    }
    totals = [[name, f"{used:,.0f}", f"{most:,}"] for name, (used, most) in limits.items()]
    sizes = f"{len(few):,}", f"{len(listed):,}"
    header = [
        "stage",
        *(f"{size}: {measure}" for measure in ("ms an image", "MB") for size in sizes),
        "a million: core-hours",
        "a million: GB stored",
    ]
    growth = [
        [
            stage,
            f"{1000 * tenth[stage].seconds / len(few):.1f}",
            f"{1000 * full[stage].seconds / len(listed):.1f}",
            *(f"{costs[stage].megabytes:,.0f}" for costs in (tenth, full)),
            f"{full[stage].seconds * workers() / len(listed) * 1e6 / 3600:.1f}",
            f"{stored[stage] / len(listed) * 1000:.1f}",
        ]
        for stage in PER_IMAGE
    ]
    write_page(
        "full_size",
        "Con-Text at full size",
        "make full-size",
        f"One `dvc repro` of the `context` profile from an empty cache, with {sizes[1]} "
        "**generated** "
        "photographs of 500 x 375 px under Con-Text's ids and three folds. The scenes are ICDAR03, "
        "and the symbols the demo's. These are timings only: accuracy on such images is no result.",
        table([["whole run", "measured", "limit"], *totals]),
        "## Growth",
        "The stages that work image by image, on every tenth photograph and on all. The figures "
        "for a million are extrapolated from the larger run.",
        table([header, *growth]),
        "## Every stage",
        COSTS,
        side_by_side(dict(zip(sizes, (tenth, full), strict=True))),
    )
    if past := [name for name, (used, most) in limits.items() if used > most]:
        sys.exit(f"past the limit: {', '.join(past)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
