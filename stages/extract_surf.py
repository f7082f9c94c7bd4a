"""Section II.A: Harris points and their SURF-64 descriptors."""

from functools import partial
from pathlib import Path

import numpy as np

from signsym.config.symbols import SurfSettings, SymbolSettings
from signsym.symbols.bag import descriptors_of
from stages.symbol_set import SymbolSet, map_symbols


def main(out: Path, degrade_symbols: Path, normalise_symbols: Path, surf: SurfSettings) -> None:
    everything = range(len(SymbolSet(degrade_symbols).labels))
    for level, settings in SymbolSettings(surf=surf).levels().items():
        found = list(
            map_symbols(
                partial(descriptors_of, settings=settings.surf),
                normalise_symbols,
                everything,
                settings.surf.clean,
                f"SURF, {level}",
            )
        )
        np.savez(
            out / f"{level}.npz",
            descriptors=np.concatenate(found),
            ends=np.cumsum([len(rows) for rows in found]),
        )
