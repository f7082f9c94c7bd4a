"""Turn a table of many values into a context, by nominal and ordinal scales."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

from signsym.base import InputError
from signsym.lattice.context import Context, truth

if TYPE_CHECKING:
    import pandas as pd

MAX_CELLS = 2**28
NO_NUMBER = ("NA", "N/A", "NAN", "?", "-", ".")


def scale(
    frame: "pd.DataFrame", ordinal: Iterable[str] | Mapping[str, Sequence[object] | None] = ()
) -> Context:
    """A context with the frame's index as its objects, and attributes made from each column.

    A yes/no column stays one attribute. Any other gives `column=value` for each of its values, or
    `column>=value` if `ordinal` names it. As a mapping, `ordinal` gives each column's values from
    low to high, or None for numbers. An empty cell has no attribute.

    >>> import pandas as pd
    >>> pets = pd.DataFrame({"coat": ["fur", "scales"], "legs": [4, 0], "tame": ["yes", "no"]})
    >>> scale(pets, ordinal=["legs"]).attributes
    ('coat=fur', 'coat=scales', 'legs>=0', 'legs>=4', 'tame')

    B. Ganter, R. Wille, "Formal Concept Analysis: Mathematical Foundations", 1999, section 1.3.
    """
    if not isinstance(ordinal, Mapping):
        ordinal = dict.fromkeys([ordinal] if isinstance(ordinal, str) else ordinal)
    if unknown := [name for name in ordinal if name not in frame.columns]:
        some = ", ".join(map(str, frame.columns[:12]))
        raise InputError(f"there is no column {unknown[0]!r} to order: the table has {some}")
    names: list[str] = []
    blocks = [np.empty((len(frame), 0), bool)]
    for name, column in frame.items():
        cells = ["" if gap else _text(x) for x, gap in zip(column, column.isna(), strict=True)]
        values = [value for value in dict.fromkeys(cells) if value]
        if name in ordinal:
            ranks = _ranks(name, values, ordinal[name], column.dtype.kind in "iuf")
            levels = dict(sorted((rank, f"{name}>={value}") for value, rank in ranks.items()))
        elif _yes_or_no(values):
            ranks, levels = {value: 1 for value in values if truth(value)}, {1: str(name)}
        else:
            ranks = {value: rank for rank, value in enumerate(values)}
            levels = {rank: f"{name}={value}" for value, rank in ranks.items()}
        names += levels.values()
        if len(names) * len(frame) > MAX_CELLS:
            raise InputError(
                f"with the {len(values):,} values of column {name!r}, the context passes "
                f"{MAX_CELLS:,} cells: group the values, or leave columns out"
            )
        compare = np.greater_equal if name in ordinal else np.equal
        blocks.append(compare.outer([ranks.get(cell, np.nan) for cell in cells], list(levels)))
    return Context(np.hstack(blocks), frame.index, names)


def _text(value: object) -> str:
    """One missing value turns a column's 3 into 3.0."""
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value).strip()


def _yes_or_no(values: list[str]) -> bool:
    """Single letters are often codes: x and y are two values, though each alone says yes."""
    letters = {value.lower() for value in values if len(value) == 1 and value.isalpha()}
    paired = any(letters <= set(pair) for pair in ("x", "yn", "tf"))
    return paired and all(truth(value) is not None for value in values)


def _ranks(
    name: str, values: list[str], order: Sequence[object] | None, numeric: bool
) -> dict[str, float]:
    if order is None:
        return {value: float(value) for value in values} if numeric else _numbers(name, values)
    ranks: dict[str, float] = {_text(value): rank for rank, value in enumerate(order)}
    if len(ranks) < len(order) or "" in ranks:
        raise InputError(f"the order of column {name!r} has an empty or repeated value: remove it")
    if odd := [value for value in values if value not in ranks]:
        raise InputError(f"the order of column {name!r} lacks {odd[0]!r}: add it")
    return ranks


def _numbers(name: str, values: list[str]) -> dict[str, float]:
    """Read a whole column with decimal points, or a whole column with decimal commas."""
    values = [value for value in values if value.upper() not in NO_NUMBER]
    readings, odd = [], []
    for point, comma in (".,", ",."):
        whole = rf"\d+|[1-9]\d?\d?([{comma}]\d\d\d)+"
        number = re.compile(rf"[-+]?(({whole})([{point}]\d*)?|[{point}]\d+)([eE][-+]?\d+)?")
        odd.append([value for value in values if not number.fullmatch(value)])
        if not odd[-1]:
            readings.append({v: float(v.replace(comma, "").replace(point, ".")) for v in values})
    if not readings:
        raise InputError(
            f"{min(odd, key=len)[0]!r} in column {name!r} is not a number like the others: mend "
            f"it, or state the order, as in --ordinal '{name}=low,middle,high'"
        )
    if sorted(values, key=readings[0].__getitem__) != sorted(values, key=readings[-1].__getitem__):
        unsure = next(value for value in values if readings[0][value] != readings[1][value])
        raise InputError(
            f"{unsure!r} in column {name!r} may have thousands or decimals: write thousands "
            "without a separator, or add a 0 to the decimals"
        )
    return readings[0]
