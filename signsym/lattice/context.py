"""A formal context, and the concepts that it gives on demand."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from signsym.base import Array, InputError
from signsym.lattice import bitsets
from signsym.lattice.algorithms import lindig

if TYPE_CHECKING:
    import pandas as pd

MAX_ATTRIBUTES = 100_000  # closing a concept takes their square in bits


class Concept(NamedTuple):
    """Objects and attributes, such that each set is all that the other has in common."""

    extent: tuple[str, ...]
    intent: tuple[str, ...]


class Context:
    """Which objects (rows) have which attributes (columns). Names default to numbers."""

    def __init__(
        self,
        table: ArrayLike,
        objects: Iterable[object] | None = None,
        attributes: Iterable[object] | None = None,
    ) -> None:
        values = np.asarray(table)
        if values.ndim != 2 or not (values.dtype == bool or np.isin(values, (0, 1)).all()):
            raise InputError("a context is a two-dimensional table of true and false, or 1 and 0")
        if values.shape[1] > MAX_ATTRIBUTES:
            raise InputError(f"a context may have at most {MAX_ATTRIBUTES:,} attributes")
        self.table: Array = values.astype(bool)
        self.objects = _names(objects, values.shape[0], "object")
        self.attributes = _names(attributes, values.shape[1], "attribute")

    @classmethod
    def from_frame(cls, frame: "pd.DataFrame") -> "Context":
        """From a DataFrame with the objects as its index."""
        return cls(frame.to_numpy(), frame.index, frame.columns)

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame(self.table, list(self.objects), list(self.attributes))

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Context)
            and (self.objects, self.attributes) == (other.objects, other.attributes)
            and np.array_equal(self.table, other.table)
        )

    def __repr__(self) -> str:
        return f"<Context of {len(self.objects)} objects and {len(self.attributes)} attributes>"

    @cached_property
    def rows(self) -> Array:
        """The table as bitsets."""
        return bitsets.pack(self.table)

    def extent_of(self, attributes: Array) -> Array:
        """The mask of the objects that have all the attributes of a mask, or of each of several."""
        extents = bitsets.extents(self.rows, bitsets.pack(np.atleast_2d(attributes)))
        return extents if attributes.ndim == 2 else extents[0]

    def intent_of(self, objects: Array) -> Array:
        """The mask of the attributes that all the objects of a mask have."""
        return np.asarray(self.table[objects].all(axis=0))

    def concept_of(self, objects: Array) -> Concept:
        """The smallest concept whose extent holds the objects of a mask."""
        intent = self.intent_of(objects)
        return Concept(pick(self.objects, self.extent_of(intent)), pick(self.attributes, intent))

    def covers_below(self, intent: Array) -> tuple[Array, Array]:
        """The intents (masks) and supports of the non-empty concepts directly below an intent."""
        covers, supports = lindig.lower_covers(self.rows, bitsets.pack(intent[None])[0])
        return bitsets.unpack(covers, len(self.attributes)), supports

    def closure(self, attributes: Iterable[str]) -> Concept:
        """The largest concept whose intent holds these attributes."""
        return self.concept_of(self.extent_of(_mask(self.attributes, attributes)))

    def object_closure(self, objects: Iterable[str]) -> Concept:
        """The smallest concept whose extent holds these objects."""
        return self.concept_of(_mask(self.objects, objects))

    def meet(self, *concepts: Concept) -> Concept:
        """The largest concept below all of these."""
        return self.closure(name for concept in concepts for name in concept.intent)

    def join(self, *concepts: Concept) -> Concept:
        """The smallest concept above all of these."""
        return self.object_closure(name for concept in concepts for name in concept.extent)

    def lower_neighbours(self, concept: Concept) -> list[Concept]:
        """The concepts directly below one. No lattice is built."""
        intents, _ = self.covers_below(_mask(self.attributes, concept.intent))
        below = [self.concept_of(self.extent_of(intent)) for intent in intents]
        if not below and len(concept.intent) < len(self.attributes):
            return [Concept((), self.attributes)]
        return below

    def upper_neighbours(self, concept: Concept) -> list[Concept]:
        """The concepts directly above one: those below it, with rows and columns swapped."""
        dual = Context(self.table.T, self.attributes, self.objects)
        return [Concept(c.intent, c.extent) for c in dual.lower_neighbours(Concept(*concept[::-1]))]


def pick(names: Sequence[str], mask: Array) -> tuple[str, ...]:
    return tuple([names[i] for i in mask.nonzero()[0].tolist()])


def _mask(names: Sequence[str], chosen: Iterable[str]) -> Array:
    wanted = {chosen} if isinstance(chosen, str) else set(chosen)
    if unknown := wanted.difference(names):
        raise InputError(f"the context has no {min(unknown, key=str)!r}")
    return np.array([name in wanted for name in names], bool)


def _names(given: Iterable[object] | None, count: int, kind: str) -> tuple[str, ...]:
    names = tuple(map(str, range(count) if given is None else given))
    if len(names) != count:
        raise InputError(f"{len(names)} {kind} names were given for {count} {kind}s")
    if twice := [name for name, times in Counter(names).items() if times > 1]:
        raise InputError(f"the {kind} {twice[0]!r} is named twice: give each its own name")
    return names
