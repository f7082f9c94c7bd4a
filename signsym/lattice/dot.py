"""A lattice's Hasse diagram in Graphviz's DOT language."""

from signsym.lattice.lattice import Lattice

# Graphviz reads escapes and HTML entities even inside quotes.
ESCAPES = str.maketrans(
    dict.fromkeys(map(chr, range(32)), " ") | {"\\": "\\\\", '"': '\\"', "&": "&amp;"}
)


def dot_text(lattice: Lattice) -> str:
    """A box for each concept, numbered as in the lattice: its attributes, support and objects."""
    lines = ["digraph lattice {", "  node [shape=box, style=rounded];", "  edge [dir=none];"]
    for i, (objects, attributes) in enumerate(zip(*lattice.labels(), strict=True)):
        names = [*attributes, f"({lattice.supports[i]})", *objects]
        label = "\\n".join(name.translate(ESCAPES) for name in names)
        lines.append(f'  {i} [label="{label}"];')
    lines += [f"  {upper} -> {lower};" for upper, lower in lattice.edges.tolist()]
    return "\n".join([*lines, "}\n"])
