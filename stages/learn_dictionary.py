"""Section II.B: each trial's dictionary, from its training symbols, and the bags of words."""

from itertools import chain

from signsym.base import Array
from signsym.experiments.galois.repeats import Descriptors
from signsym.experiments.galois.samples import Samples, bags, load_descriptors, model_for
from signsym.experiments.pipeline.stage import Stage
from signsym.io.packs import write_pack
from signsym.runtime.parallel import each
from signsym.symbols.recogniser import SymbolClassifier


def main(stage: Stage) -> None:
    samples = Samples(stage.inputs["copy_symbols"])
    descriptors = load_descriptors(stage.inputs["extract_surf"])
    jobs = (
        (
            model_for(stage.params, repeat),
            {i: descriptors[i] for i in chain(train, *tests.values())},
            train,
        )
        for repeat, train, tests in samples.trials
    )
    results = each(count, jobs, "dictionaries", len(samples.trials), size=1)
    members = (
        member
        for trial, (dictionary, counts) in enumerate(results)
        for member in ((f"{trial}/dictionary", dictionary), (f"{trial}/counts", counts))
    )
    write_pack(stage.out / "words.zip", members, compress=True)


def count(job: tuple[SymbolClassifier, Descriptors, Array]) -> tuple[Array, Array]:
    return bags(*job)
