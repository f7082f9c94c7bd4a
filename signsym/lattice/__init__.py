"""Formal concept analysis: contexts, their concept lattices, implications and rules.

>>> context = Context([[1, 1, 0], [0, 1, 1]], ["duck", "dog"], ["flies", "swims", "barks"])
>>> context.closure(["flies"])
Concept(extent=('duck',), intent=('flies', 'swims'))
>>> lattice = Lattice(context)
>>> len(lattice), len(lattice.edges)
(4, 4)
"""

from signsym.lattice.context import Concept, Context
from signsym.lattice.diagram import draw_hasse, write_diagram
from signsym.lattice.files import read_cells, read_context, write_context
from signsym.lattice.implications import Implication, implication_basis
from signsym.lattice.lattice import MAX_CONCEPTS, Lattice, LatticeTooLarge
from signsym.lattice.rules import Rule, association_rules
from signsym.lattice.scaling import scale

__all__ = [
    "MAX_CONCEPTS",
    "Concept",
    "Context",
    "Implication",
    "Lattice",
    "LatticeTooLarge",
    "Rule",
    "association_rules",
    "draw_hasse",
    "implication_basis",
    "read_cells",
    "read_context",
    "scale",
    "write_context",
    "write_diagram",
]
