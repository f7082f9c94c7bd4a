"""All the concepts of a context, and their cover relation."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from signsym.base import Array, InputError
from signsym.lattice import bitsets
from signsym.lattice.algorithms import lcm, lindig
from signsym.lattice.context import Concept, Context, pick

MAX_CONCEPTS = 1_000_000
MAX_BYTES = 2**29  # of intents, which lowers the limit past 4,000 attributes


class LatticeTooLarge(InputError):
    """The lattice passes its limit. `support` is the lowest minimum support at which it fits."""

    def __init__(self, limit: int, support: int) -> None:
        super().__init__(limit, support)
        self.limit, self.support = limit, support

    def __str__(self) -> str:
        return (
            f"the lattice has more than {self.limit:,} concepts: a minimum support of "
            f"{self.support} objects would fit"
        )


class Lattice:
    """The concepts with at least `min_support` objects, the largest extent first.

    With a support above 0 this is an iceberg: the top of the lattice, which may lack a bottom.
    """

    def __init__(
        self, context: Context, min_support: int = 0, max_concepts: int = MAX_CONCEPTS
    ) -> None:
        if min_support < 0 or max_concepts < 1:
            raise InputError("the minimum support must be 0 or more, and the limit 1 or more")
        self.context, self.min_support = context, min_support
        table = context.table
        limit = min(max_concepts, MAX_BYTES // (8 * context.rows.shape[1]))
        # Rare attributes first: their concepts have few rows to scan.
        self._order = np.argsort(table.sum(axis=0), kind="stable")
        self._rows = bitsets.pack(table[:, self._order])
        intents, supports, fits = lcm.closed_sets(self._rows, max(min_support, 1), limit)
        if fits > max(min_support, 1):
            raise LatticeTooLarge(limit, fits)
        if min_support == 0 and not table.all(axis=1).any():
            if len(intents) == limit:
                raise LatticeTooLarge(limit, 1)
            everything = bitsets.pack(np.ones((1, table.shape[1]), bool))
            intents = np.vstack([intents, everything])
            supports = np.append(supports, 0)
        rank = np.argsort(
            (len(table) - supports).astype(np.min_scalar_type(len(table))), kind="stable"
        )
        self._intents = intents.take(rank, axis=0)
        self.supports: Array = supports[rank]

    @classmethod
    def bounded(cls, context: Context, max_concepts: int) -> "Lattice":
        """The whole lattice if it fits, or else the deepest iceberg that does."""
        try:
            return cls(context, 0, max_concepts)
        except LatticeTooLarge as error:
            return cls(context, error.support, max_concepts)

    def __len__(self) -> int:
        return len(self.supports)

    def __getitem__(self, index: int) -> Concept:
        context, intent = self.context, self.intent(index)
        return Concept(
            pick(context.objects, context.extent_of(intent)), pick(context.attributes, intent)
        )

    def __iter__(self) -> Iterator[Concept]:
        return (self[i] for i in range(len(self)))

    def __repr__(self) -> str:
        return f"<Lattice of {len(self)} concepts>"

    def intent(self, index: int) -> Array:
        """A concept's attributes, as a mask."""
        mask = np.empty(len(self._order), bool)
        mask[self._order] = bitsets.unpack(self._intents[index], len(mask))
        return mask

    @cached_property
    def edges(self) -> Array:
        """The Hasse diagram: a row (upper, lower) of indices for each pair of neighbours."""
        columns = bitsets.pack(self.context.table.T[self._order])
        return lindig.hasse_edges(self._rows, columns, self._intents, self.supports)
