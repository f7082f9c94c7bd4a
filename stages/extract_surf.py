"""Section II.A: each sample's descriptors, by default SURF-64 at Harris points."""

from signsym.experiments.galois.repeats import described
from signsym.experiments.galois.samples import Samples, save_descriptors
from signsym.experiments.pipeline.stage import Stage
from signsym.io.packs import Pack
from signsym.symbols.recogniser import SymbolClassifier


def main(stage: Stage) -> None:
    samples = Samples(stage.inputs["copy_symbols"])
    symbols = Pack(stage.inputs["normalise_symbols"] / "symbols.zip")
    everything = list(range(len(samples.labels)))
    found = described(SymbolClassifier(settings=stage.params), symbols, everything)
    save_descriptors(stage.out, found.values())
