"""The headline numbers of recognising symbols: the lattice's rates."""

from pathlib import Path

from stages.headline import write_metrics

OUT = "metrics/symbols"


def main(out: Path, evaluate_lattice: Path) -> None:
    columns = {"rate": "plain", "turned": "turned", "transfer": "test source"}
    write_metrics(
        out,
        {
            name: (evaluate_lattice / "symbol_rates.csv", "lattice", column)
            for name, column in columns.items()
        },
    )
