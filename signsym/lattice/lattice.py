"""All the concepts of a context, and their cover relation."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from signsym.base import Array, InputError
from signsym.lattice import bitsets
from signsym.lattice.algorithms import lcm, lindig, top_k
from signsym.lattice.context import Concept, Context, pick

MAX_CONCEPTS = 1_000_000
MAX_BYTES = 2**29  # of concepts, which lowers the limit past 4,000 objects and attributes
PATIENCE = 5 * 10**9  # steps spent on the lowest support that fits, once a refusal is certain


class LatticeTooLarge(InputError):
    """The lattice passes its limit. `support` is a minimum support at which it fits.

    It is the lowest one, unless that would take more than a few seconds to find.
    """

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
    The support is a number of objects, or a share of them such as 0.2 or "20%".
    Past `max_concepts`, `LatticeTooLarge` is raised.

    >>> Lattice(Context([[1, 1, 0], [0, 1, 1], [0, 0, 1]]), "50%").supports.tolist()
    [3, 2, 2]
    """

    def __init__(
        self, context: Context, min_support: float | str = 0, max_concepts: int = MAX_CONCEPTS
    ) -> None:
        if max_concepts < 1:
            raise InputError("the limit on concepts must be 1 or more")
        self.context, self.min_support = context, context.objects_for(min_support)
        # The work grows with the square of the table's width, so a wide one is turned on its side.
        # Each concept is kept as a set of columns: its intent, or else its extent.
        self._turned = len(context.attributes) > 2 * len(context.objects)
        table = context.table.T if self._turned else context.table
        # Rare columns first: their concepts have few rows to scan.
        self._order = np.argsort(table.sum(axis=0), kind="stable")
        self._table = table[:, self._order]
        self._rows = bitsets.pack(self._table)
        limit = min(max_concepts, MAX_BYTES // (8 * self._rows.shape[1]))
        floor = max(self.min_support, 1)
        sets, supports = self._by_rows(floor, limit) or self._by_columns(floor, limit)
        if self.min_support == 0 and not context.table.all(axis=1).any():
            if len(sets) == limit:
                raise LatticeTooLarge(limit, 1)
            bottom = bitsets.pack(np.full((1, len(self._order)), not self._turned))
            sets, supports = np.vstack([sets, bottom]), np.append(supports, 0)
        missing = len(context.objects) - supports
        rank = np.argsort(missing.astype(np.min_scalar_type(len(context.objects))), kind="stable")
        self._sets = sets.take(rank, axis=0)
        self.supports: Array = supports[rank]

    def _by_rows(self, floor: int, limit: int) -> tuple[Array, Array] | None:
        """The concepts, unless there are too many or `_by_columns` would be quicker."""
        allowance = 2000 + self._table.size // 256
        if not self._turned:
            sets, supports, whole = lcm.closed_sets(self._rows, floor, limit, allowance)
            return (sets, supports) if whole else None
        sets, _, whole = lcm.closed_sets(self._rows, 1, limit - 1, allowance)
        if not self._table.all(axis=1).any():
            sets = np.vstack([sets, bitsets.pack(np.ones((1, len(self._order)), bool))])
        supports = np.bitwise_count(sets).sum(axis=1, dtype=int)
        return (sets[supports >= floor], supports[supports >= floor]) if whole else None

    def _by_columns(self, floor: int, limit: int) -> tuple[Array, Array]:
        table = self._table.T if self._turned else self._table
        table = table[:, np.argsort(table.sum(axis=0), kind="stable")]
        rows, columns = bitsets.pack(table), bitsets.pack(table.T)
        everyone = bitsets.pack(np.ones((1, len(table)), bool))[0]
        tree, fits = top_k.search(rows, columns, everyone, floor, limit, PATIENCE)
        if fits > floor:
            raise LatticeTooLarge(limit, fits)
        sets = top_k.concepts(tree, rows, columns, everyone, self._turned)
        return sets, tree[:, top_k.SUPPORT].astype(int)

    @classmethod
    def bounded(cls, context: Context, max_concepts: int) -> "Lattice":
        """The whole lattice if it fits, or else the iceberg that `LatticeTooLarge` names."""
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
        mask[self._order] = bitsets.unpack(self._sets[index], len(mask))
        return self.context.intent_of(mask) if self._turned else mask

    def labels(self) -> tuple[list[list[str]], list[list[str]]]:
        """For each concept, the objects that none below it has, and the attributes none above."""
        index = {members.tobytes(): i for i, members in enumerate(self._sets)}
        closures = np.empty((len(self._order),) * 2, bool)
        for j, column in zip(self._order, self._table.T, strict=True):
            closures[j] = self._table[column].all(axis=0)

        def place(names: tuple[str, ...], sets: Array) -> list[list[str]]:
            placed: list[list[str]] = [[] for _ in range(len(self))]
            for name, members in zip(names, sets, strict=True):
                if members.tobytes() in index:  # else it lies below the iceberg
                    placed[index[members.tobytes()]].append(name)
            return placed

        rows, columns = self._rows, bitsets.pack(closures)
        objects, attributes = (columns, rows) if self._turned else (rows, columns)
        return place(self.context.objects, objects), place(self.context.attributes, attributes)

    @cached_property
    def edges(self) -> Array:
        """The Hasse diagram: a row (upper, lower) of indices for each pair of neighbours."""
        columns = bitsets.pack(self._table.T)
        if not self._turned:
            return lindig.hasse_edges(self._rows, columns, self._sets, self.min_support)
        # Upside down, the covers lead to larger extents, which an iceberg never lacks.
        upward = lindig.hasse_edges(self._rows, columns, self._sets[::-1].copy(), 0)
        edges = len(self) - 1 - upward[:, ::-1]
        return np.asarray(edges[np.argsort(edges[:, 0], kind="stable")])
