"""Tables II, III and IV, and Figs. 5, 6 and 7."""

from functools import partial
from itertools import chain

from signsym.experiments.galois import comparisons
from signsym.experiments.galois.repeats import Descriptors, Repeat, described, repeats, used
from signsym.experiments.galois.samples import Samples, load_descriptors
from signsym.experiments.pipeline.stage import Stage
from signsym.experiments.tables import Cell, write_results
from signsym.io.packs import Pack
from signsym.runtime.parallel import each


def main(stage: Stage) -> None:
    samples = Samples(stage.inputs["copy_symbols"])
    descriptors = load_descriptors(stage.inputs["extract_surf"])
    symbols = Pack(stage.inputs["normalise_symbols"] / "symbols.zip")
    planned = repeats(samples, descriptors, stage.params, ("plain", "test source"))
    found = {
        name: described(
            planned[0].model.variant(recogniser={"descriptor": name}), symbols, used(planned)
        )
        for name in stage.params.symbol_study.table_4_rows
    }
    results = each(partial(compare, found), planned, "comparing", size=1)
    write_results(stage.out, chain.from_iterable(results))


def compare(found: dict[str, Descriptors], repeat: Repeat) -> list[Cell]:
    return [
        *comparisons.discretisations(repeat),
        *comparisons.signatures(repeat, found),
        *comparisons.lattice_growth(repeat, found),
    ]
