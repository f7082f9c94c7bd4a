"""A formal context, and the concepts that it gives on demand."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from signsym.base import Array, InputError
from signsym.lattice import bitsets
from signsym.lattice.algorithms import lindig
from signsym.lattice.grid import NO, YES

if TYPE_CHECKING:
    import pandas as pd

MAX_ATTRIBUTES = 100_000  # closing a concept takes their square in bits


class Concept(NamedTuple):
    """Objects and attributes, such that each set is all that the other has in common."""

    extent: tuple[str, ...]
    intent: tuple[str, ...]


class Context:
    """Which objects (rows) have which attributes (columns).

    `table` holds booleans, 1 and 0, or marks such as "X" and blanks; a missing value is no cross.
    The names default to a DataFrame's index and columns, or else to numbers.

    >>> Context([["X", ""], ["x", "yes"]], ["duck", "seal"], ["swims", "barks"]).closure("barks")
    Concept(extent=('seal',), intent=('swims', 'barks'))
    """

    def __init__(
        self,
        table: ArrayLike,
        objects: Iterable[object] | None = None,
        attributes: Iterable[object] | None = None,
    ) -> None:
        if hasattr(table, "columns") and hasattr(table, "axes"):  # pandas is slow to import
            objects = table.axes[0] if objects is None else objects
            attributes = table.columns if attributes is None else attributes
        values = np.asarray(table)
        if values.ndim != 2:
            raise InputError("a context is a two-dimensional table of true and false, or 1 and 0")
        if values.shape[1] > MAX_ATTRIBUTES:
            raise InputError(f"a context may have at most {MAX_ATTRIBUTES:,} attributes")
        self.objects = _names(objects, values.shape[0], "object")
        self.attributes = _names(attributes, values.shape[1], "attribute")
        self.table: Array = _crosses(values, self.attributes)

    @classmethod
    def from_frame(cls, frame: "pd.DataFrame") -> "Context":
        """From a DataFrame with the objects as its index. For many values, see `scale`."""
        return cls(frame)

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

    @cached_property
    def columns(self) -> Array:
        """The transposed table as bitsets."""
        return bitsets.pack(self.table.T)

    def objects_for(self, support: float | str) -> int:
        """A support in objects. A whole number is that already; 0.2 and "20%" are shares."""
        text = str(support).strip()
        try:
            number = Decimal(text.removesuffix("%"))  # as floats, 0.07 * 100 is more than 7
            if text.endswith("%") and 0 <= number <= 100:
                return math.ceil(number * len(self.objects) / 100)
            if 0 <= number < 1:
                return math.ceil(number * len(self.objects))
            if not text.endswith("%") and 1 <= number < 2**63 and number % 1 == 0:
                return int(number)
        except ArithmeticError:
            pass
        raise InputError(
            f"the minimum support {support!r} is neither a number of objects, such as 5, nor a "
            "share, such as 0.2 or 20%"
        )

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


def truth(cell: str) -> bool | None:
    """Whether a cell says yes or no, or None if it says something else."""
    if cell.lower() in YES + NO:
        return cell.lower() in YES
    try:
        return {0.0: False, 1.0: True}.get(float(cell))  # 1.00, or 1e+00
    except ValueError:
        return None


def _crosses(values: Array, attributes: Sequence[str]) -> Array:
    if values.dtype == bool or (values.dtype.kind in "iuf" and np.isin(values, (0, 1)).all()):
        return values.astype(bool)
    import pandas as pd

    codes, cells = pd.factorize(values.ravel())
    marks = [truth(str(cell).strip()) for cell in cells]
    if None in marks:
        odd = marks.index(None)
        column = attributes[int(np.argmax(codes == odd)) % len(attributes)]
        raise InputError(
            f"{str(cells[odd])[:40]!r} in column {column!r} is neither yes (X, 1, true) nor no "
            "(empty, 0, false): put names in the index, and use `scale` for many values"
        )
    return np.array([*marks, False])[codes].reshape(values.shape)  # a missing value's code is -1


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
