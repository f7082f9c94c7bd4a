"""Section II.C: each trial's model; the first one's whole lattice and rules; Table I and Fig. 3."""

from functools import partial

from signsym.base import Array
from signsym.experiments.galois.samples import Samples, model_for
from signsym.experiments.outcomes import Outcomes
from signsym.experiments.pipeline.stage import Stage
from signsym.experiments.tables import Cell, write_results
from signsym.io.files import write_whole
from signsym.io.packs import Pack
from signsym.lattice import Context, Lattice, association_rules, draw_hasse, write_context
from signsym.runtime.parallel import each
from signsym.symbols.recogniser import SymbolClassifier

TABLE_I = Context(
    [[1, 1, 0], [1, 1, 0], [0, 1, 1], [0, 1, 1], [0, 1, 0], [1, 1, 0], [0, 1, 1], [0, 1, 0]],
    [f"Symbol{i}" for i in range(1, 9)],
    ["C1", "C2", "C3"],
)
DRAWN = 18


def main(stage: Stage) -> None:
    samples = Samples(stage.inputs["copy_symbols"])
    words = Pack(stage.inputs["learn_dictionary"] / "words.zip")
    jobs = (
        (model_for(stage.params, repeat), words[f"{i}/dictionary"], words[f"{i}/counts"], train)
        for i, (repeat, train, _) in enumerate(samples.trials)
    )
    for i, model in enumerate(
        each(partial(fit, samples), jobs, "lattices", len(samples.trials), 1)
    ):
        model.save(stage.out / f"trial-{i}.model")

    train = samples.trials[0].train
    train = train[samples.real[train]]
    table = words["0/counts"][train, : stage.params.dictionary.words] > 0  # not those of pose
    context = Context(
        table,
        [f"{name} {i}" for i, name in enumerate(samples.labels[train])],
        [f"w{j}" for j in range(table.shape[1])],
    )
    lattices = {
        "Table I": Lattice(TABLE_I),
        "training symbols": Lattice.bounded(context, stage.params.symbol_study.max_concepts),
    }
    cells = [cell for name, lattice in lattices.items() for cell in sizes(name, lattice)]
    crosses = TABLE_I.to_frame().stack().items()
    cells += [
        Cell("worked_example", row, column, Outcomes.plain(x)) for (row, column), x in crosses
    ]
    write_results(stage.out, cells)
    write_context(context, stage.out / "symbols.cxt")
    draw_hasse(lattices["Table I"]).savefig(stage.out / "figure_worked_example.png", dpi=110)
    draw_hasse(Lattice.bounded(context, DRAWN)).savefig(stage.out / "figure_hasse.png", dpi=90)
    rules = association_rules(Lattice.bounded(context, 300), 0.9)
    lines = (f"{' '.join(p)}\t{' '.join(c)}\t{n}\t{share:.3f}\n" for p, c, n, share in rules)
    write_whole(
        stage.out / "rules.tsv", "premise\tconclusion\tsupport\tconfidence\n" + "".join(lines)
    )


def fit(samples: Samples, job: tuple[SymbolClassifier, Array, Array, Array]) -> SymbolClassifier:
    return samples.fit(*job)


def sizes(name: str, lattice: Lattice) -> list[Cell]:
    facts = {
        "objects": len(lattice.context.objects),
        "attributes": len(lattice.context.attributes),
        "minimum support": lattice.min_support,
        "concepts": len(lattice),
        "edges": len(lattice.edges),
    }
    return [Cell("lattice_size", name, fact, Outcomes.plain(n)) for fact, n in facts.items()]
