"""Not in the paper: every sample denoised, centred, scaled and redrawn; or only scaled."""

from functools import partial

from signsym.experiments.galois.repeats import normalised
from signsym.experiments.galois.samples import Samples
from signsym.experiments.pipeline.stage import Stage
from signsym.io.packs import Pack, write_pack
from signsym.runtime.parallel import each
from signsym.symbols.recogniser import SymbolClassifier


def main(stage: Stage) -> None:
    samples = Samples(stage.inputs["copy_symbols"])
    pages = Pack(stage.inputs["copy_symbols"] / "pages.zip").take(range(len(samples.labels)))
    work = partial(normalised, SymbolClassifier(settings=stage.params))
    symbols = each(work, pages, "normalising", size=64)
    write_pack(stage.out / "symbols.zip", enumerate(symbols), compress=True)
