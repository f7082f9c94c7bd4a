"""Split the samples into trials, and add the varied copies that `fit` makes of training ones."""

from functools import partial
from itertools import chain

import numpy as np
import pandas as pd

from signsym.experiments.galois.protocol import trials
from signsym.experiments.pipeline.stage import Stage
from signsym.io.packs import Pack, read_json, write_json, write_pack
from signsym.runtime.parallel import each
from signsym.symbols.recogniser import SymbolClassifier
from signsym.symbols.samples import pack_ink, unpack_ink


def main(stage: Stage) -> None:
    rows = read_json(stage.inputs["degrade_symbols"] / "samples.json")
    pages = Pack(stage.inputs["degrade_symbols"] / "pages.zip")
    table, model = pd.DataFrame(rows), SymbolClassifier(settings=stage.params)
    planned, labels = trials(table, stage.params.splits), table["label"].to_numpy(str)
    counts = [model.copy_counts(labels[trial.train]) for trial in planned]
    most = np.zeros(len(rows), int)
    for trial, wanted in zip(planned, counts, strict=True):
        most[trial.train] = np.maximum(most[trial.train], wanted)
    jobs = ((pages[i], most[i]) for i in np.flatnonzero(most))
    made = each(
        partial(copied, model),
        jobs,
        "copying",
        int(np.count_nonzero(most)),
        1 + 64 // max(1, most.max()),
    )
    everything = chain(pages.take(range(len(rows))), chain.from_iterable(made))
    write_pack(stage.out / "pages.zip", enumerate(everything), compress=True)

    first = len(rows) + most.cumsum() - most  # the position of each sample's first copy
    copies = [rows[i] | {"set": "copy"} for i in np.repeat(np.arange(len(rows)), most)]
    write_json(stage.out / "samples.json", rows + copies)
    written = []
    for (repeat, train, tests), wanted in zip(planned, counts, strict=True):
        families = [
            [i, *range(first[i], first[i] + n)] for i, n in zip(train.tolist(), wanted, strict=True)
        ]
        written.append([repeat, list(chain(*families)), {k: v.tolist() for k, v in tests.items()}])
    write_json(stage.out / "trials.json", written)


def copied(model: SymbolClassifier, job: tuple[bytes, int]) -> list[bytes]:
    return [pack_ink(copy) for copy in model.copies(unpack_ink(job[0]), job[1])]
