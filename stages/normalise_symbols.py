"""Every sample at working size: cleaned, and as it is, which is all that the paper states."""

from pathlib import Path

import numpy as np

from signsym.base import Array
from signsym.io.packs import Pack, read_json, write_pack
from signsym.runtime.parallel import each
from signsym.symbols.normalisation import normalise
from signsym.symbols.samples import unpack_ink


def main(out: Path, degrade_symbols: Path) -> None:
    pages = Pack(degrade_symbols / "pages.zip")
    count = len(read_json(degrade_symbols / "samples.json"))
    write_pack(
        out / "symbols.zip",
        enumerate(each(both, (pages[i] for i in range(count)), "normalising", count, 64)),
        compress=True,
    )


def both(page: bytes) -> Array:
    """Indexed by `clean`."""
    return np.array([normalise(unpack_ink(page), clean) for clean in (False, True)])
