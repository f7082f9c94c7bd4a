"""Section II.C: the first trial's lattice, its Hasse diagram and rules; Table I and Fig. 3."""

from pathlib import Path

from signsym.symbols.classifier import LatticeClassifier

from signsym.config.symbols import LatticeSettings, SplitSettings, SymbolStudySettings
from signsym.experiments.galois.protocol import trials
from signsym.experiments.tables import write_table
from signsym.io.files import write_whole
from signsym.io.packs import Pack
from signsym.lattice import Context, Lattice, association_rules, draw_hasse, write_context
from stages.symbol_set import SymbolSet

TABLE_I = Context(
    [[1, 1, 0], [1, 1, 0], [0, 1, 1], [0, 1, 1], [0, 1, 0], [1, 1, 0], [0, 1, 1], [0, 1, 0]],
    [f"Symbol{i}" for i in range(1, 9)],
    ["C1", "C2", "C3"],
)
DRAWN = 18


def main(
    out: Path,
    degrade_symbols: Path,
    learn_dictionary: Path,
    splits: SplitSettings,
    lattice: LatticeSettings,
    symbol_study: SymbolStudySettings,
) -> None:
    symbols = SymbolSet(degrade_symbols)
    train = trials(symbols.table, splits)[0].train
    fitted = LatticeClassifier(**dict(lattice)).fit(
        Pack(learn_dictionary / "default.zip")[0][train], symbols.classes[symbols.labels[train]]
    )
    table = fitted.context_.table
    context = Context(
        table,
        [f"{name} {i}" for i, name in enumerate(fitted.classes_[fitted.labels_])],
        [f"w{j}" for j in range(table.shape[1])],
    )
    lattices = {
        "Table I": Lattice(TABLE_I),
        "training symbols": Lattice.bounded(context, symbol_study.max_concepts),
    }
    rows = {
        name: {
            "objects": len(built.context.objects),
            "attributes": len(built.context.attributes),
            "minimum support": built.min_support,
            "concepts": len(built),
            "edges": len(built.edges),
        }
        for name, built in lattices.items()
    }
    write_table(out, "lattice_size", rows, "context")
    write_table(out, "worked_example", TABLE_I.to_frame().astype(int).to_dict("index"), "symbol")
    write_context(context, out / "symbols.cxt")
    draw_hasse(lattices["Table I"]).savefig(out / "figure_worked_example.png", dpi=110)
    draw_hasse(Lattice.bounded(context, DRAWN)).savefig(out / "figure_hasse.png", dpi=90)
    rules = association_rules(Lattice.bounded(context, 300), 0.9)
    write_whole(
        out / "rules.tsv",
        "premise\tconclusion\tsupport\tconfidence\n"
        + "".join(f"{' '.join(p)}\t{' '.join(c)}\t{n}\t{share:.3f}\n" for p, c, n, share in rules),
    )
