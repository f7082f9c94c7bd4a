"""The Duquenne-Guigues basis of a context's implications."""

from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from signsym.base import InputError
from signsym.lattice import bitsets
from signsym.lattice.algorithms import lincbo
from signsym.lattice.context import Context

MAX_IMPLICATIONS = 100_000
MAX_CELLS = 50_000_000  # implications times attributes, which lowers that limit past 500 of them
MAX_STEPS = 6 * 10**9  # a few seconds


class Implication(NamedTuple):
    """Every object with all of the premise has all of the conclusion too, and `support` do."""

    premise: tuple[str, ...]
    conclusion: tuple[str, ...]
    support: int


def implication_basis(context: Context, min_support: float | str = 0) -> list[Implication]:
    """The smallest set of implications from which all that hold in a context follow.

    Each premise is a pseudo-intent, and its conclusion is the rest of its closure. The largest
    support comes first. A `min_support`, in objects or as a share, keeps the implications that so
    many objects bear out; every implication of that support follows from these.

    >>> implication_basis(Context([[1, 1, 0], [0, 1, 1], [0, 0, 1]], attributes="abc"))
    [Implication(premise=('a',), conclusion=('b',), support=1)]

    J.-L. Guigues, V. Duquenne, "Familles minimales d'implications informatives résultant d'un
    tableau de données binaires", Mathématiques et Sciences Humaines 95, 1986.
    """
    names = context.attributes
    limit = min(MAX_IMPLICATIONS, MAX_CELLS // max(len(names), 1))
    basis, supports, whole = lincbo.pseudo_intents(
        context.rows, context.columns, context.objects_for(min_support), limit, MAX_STEPS
    )
    if not whole:
        cause = f"has over {limit:,} implications" if len(supports) > limit else "takes too long"
        raise InputError(f"the basis {cause}: raise the minimum support, or keep fewer attributes")
    members, ends = bitsets.members(basis)
    named = tuple(np.array(names, object)[members].tolist())
    sides = [named[start:end] for start, end in pairwise(ends.tolist())]
    found = map(Implication, sides[::2], sides[1::2], supports.tolist())
    return sorted(found, key=attrgetter("support"), reverse=True)
