"""Time the Duquenne-Guigues basis beside its peers: python -m benchmarks.implications DATA

Both are written in Rust. caspailleur is slower, and needs an older scikit-learn than the project.
"""

import sys
import tempfile
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any

import mondher
import odis

from benchmarks.pages import table, write_page
from signsym.lattice import Context, implication_basis, read_context, write_context

CONTEXTS = (
    "fcatools/livingbeings_en",
    "fcatools/tealady",
    "fcatools/music_en",
    "fcatools/seasoningplanner_de",
    "concepts/bob-ross",
    "concepts/segments",
)
Basis = Iterable[tuple[Any, ...]]  # of premises and conclusions, by name


def peers(context: Context) -> dict[str, Callable[[], Basis]]:
    """Each peer's call, with the context already in its own form."""
    with tempfile.TemporaryDirectory() as folder:
        write_context(context, path := Path(folder, "context.cxt"))
        for_odis = odis.FormalContext.from_file(str(path))
        for_mondher = mondher.parse_context(path.read_bytes())
    return {
        "odis": lambda: [
            (list(i.premise), list(i.conclusion)) for i in for_odis.canonical_basis_optimised()
        ],
        "mondher": lambda: [
            (i["premise"], i["conclusion"]) for i in mondher.compute_implications(for_mondher)
        ],
    }


def measure(function: Callable[[], Basis]) -> tuple[dict[frozenset[str], set[str]], float]:
    """Each premise's closure, and the least milliseconds of the calls that fit in a second."""
    seconds, end = [], perf_counter() + 1
    while (start := perf_counter()) < end:
        basis = function()
        seconds.append(perf_counter() - start)
    return {frozenset(p): {*p, *c} for p, c, *_ in basis}, 1000 * min(seconds)


def main(data: Path) -> None:
    rows = [["context", "implications", "ours", "odis", "mondher", "times as fast"]]
    for name in CONTEXTS:
        context = read_context(data / "fca-contexts" / f"{name}.cxt")
        implication_basis(context)  # compiles on first use
        ours, our_time = measure(partial(implication_basis, context))
        results = [measure(call) for call in peers(context).values()]
        cells = [f"{time:,.3f}" + " (differs)" * (basis != ours) for basis, time in results]
        lead = min(time for _, time in results) / our_time
        rows.append([Path(name).name, f"{len(ours):,}", f"{our_time:,.3f}", *cells, f"{lead:.1f}"])
        print(*rows[-1], sep=" | ", flush=True)
    note = (
        "Milliseconds at best, from a loaded context to lists of names. The last column is against "
        "the fastest peer. A basis that is not the same as ours is marked."
    )
    command = "python -m benchmarks.implications DATA"
    write_page("implications", "Implications beside the peers", command, note, table(rows))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
