"""Association rules, read from a lattice.

The exact rules have minimal generators as premises, and the others are the edges of the Hasse
diagram (Luxenburger's basis). Every frequent rule follows from these. See Y. Bastide et al.,
"Mining minimal non-redundant association rules using frequent closed itemsets", CL 2000.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from signsym.base import InputError
from signsym.lattice.context import pick
from signsym.lattice.lattice import Lattice

MAX_GENERATORS = 500_000


class Rule(NamedTuple):
    """`support` objects have both sides: a share `confidence` of those that have the premise."""

    premise: tuple[str, ...]
    conclusion: tuple[str, ...]
    support: int
    confidence: float


def association_rules(lattice: Lattice, min_confidence: float = 1.0) -> list[Rule]:
    """The rules that hold for at least the lattice's minimum support, the surest first."""
    if not 0 <= min_confidence <= 1:
        raise InputError("the minimum confidence must lie between 0 and 1")
    names, rules = lattice.context.attributes, list(_exact_rules(lattice))
    for upper, lower in lattice.edges if min_confidence < 1 else ():
        support = int(lattice.supports[lower])
        confidence = support / int(lattice.supports[upper])
        if support and confidence >= min_confidence:
            premise, both = lattice.intent(upper), lattice.intent(lower)
            rules.append(
                Rule(pick(names, premise), pick(names, both & ~premise), support, confidence)
            )
    return sorted(
        rules, key=lambda rule: (-rule.confidence, -rule.support, len(rule.premise), rule)
    )


def _exact_rules(lattice: Lattice) -> Iterator[Rule]:
    """Grow generators level by level: a set is one when each subset has more objects."""
    context, floor = lattice.context, max(lattice.min_support, 1)
    names = context.attributes
    columns = [
        int.from_bytes(np.packbits(column, bitorder="little").tobytes(), "little")
        for column in context.table.T
    ]
    level: dict[tuple[int, ...], int] = (
        {(): 2 ** len(context.objects) - 1} if len(lattice) and context.objects else {}
    )
    seen = 0
    while level:
        following = {}
        for premise, extent in level.items():
            implied = []
            for j, column in enumerate(columns):
                narrower, grown = extent & column, (*premise, j)
                if narrower == extent:
                    implied += [] if j in premise else [names[j]]
                elif (not premise or j > premise[-1]) and narrower.bit_count() >= floor:
                    subsets = (grown[:i] + grown[i + 1 :] for i in range(len(premise)))
                    if all(level.get(subset, narrower) != narrower for subset in subsets):
                        following[grown] = narrower
            if seen + len(following) > MAX_GENERATORS:
                raise InputError(
                    f"the rules have more than {MAX_GENERATORS:,} premises: raise the "
                    "minimum support"
                )
            if implied:
                yield Rule(
                    tuple(names[j] for j in premise), tuple(implied), extent.bit_count(), 1.0
                )
        level, seen = following, seen + len(following)
