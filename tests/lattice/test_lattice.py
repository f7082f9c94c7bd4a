import csv
from itertools import combinations
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from signsym.base import InputError
from signsym.lattice import (
    Concept,
    Context,
    Lattice,
    LatticeTooLarge,
    Rule,
    association_rules,
    read_context,
)
from signsym.lattice.algorithms import lcm

small = arrays(bool, st.tuples(st.integers(0, 7), st.integers(0, 6)), fill=st.nothing())
# Past 64 and 128 attributes, a row takes another word.
wide = st.builds(
    lambda seed, m: np.random.default_rng(seed).random((6, m)) < 0.6,
    st.integers(0, 99),
    st.sampled_from([63, 64, 65, 130]),
)
tables = st.one_of(small, wide)
TABLE_I = Context(
    [[1, 1, 0], [1, 1, 0], [0, 1, 1], [0, 1, 1], [0, 1, 0], [1, 1, 0], [0, 1, 1], [0, 1, 0]],
    attributes=["C1", "C2", "C3"],
)
ANIMALS = Context([[1, 1, 0], [0, 1, 1]], ["duck", "sea lion"], ["flies", "swims", "bärks"])


def brute_force(table):
    """Every concept, by closing every set of objects."""
    n, m = table.shape
    found = set()
    for objects in (c for size in range(n + 1) for c in combinations(range(n), size)):
        intent = [j for j in range(m) if all(table[i, j] for i in objects)]
        extent = [i for i in range(n) if all(table[i, j] for j in intent)]
        found.add(Concept(tuple(map(str, extent)), tuple(map(str, intent))))
    return found


def covers(concepts):
    below = {(a, b) for a in concepts for b in concepts if set(b.extent) < set(a.extent)}
    return {
        (a, b) for a, b in below if not any((a, c) in below and (c, b) in below for c in concepts)
    }


def by_columns(context, support):
    """As when the enumeration by rows gives up."""
    nothing = np.zeros(0, int)
    with patch.object(lcm, "closed_sets", lambda rows, *_: (rows[:0], nothing, False)):
        return Lattice(context, support)


@pytest.mark.parametrize("build", [Lattice, by_columns])
@given(tables, st.integers(0, 3))
def test_concepts_and_covers_match_brute_force(build, table, support):
    lattice = build(Context(table), support)
    expected = {c for c in brute_force(table) if len(c.extent) >= support}
    assert sorted(lattice) == sorted(expected)
    assert sorted((lattice[a], lattice[b]) for a, b in lattice.edges) == sorted(covers(expected))
    assert list(lattice.supports) == [len(c.extent) for c in lattice]


@pytest.mark.parametrize("build", [Lattice, by_columns])
@pytest.mark.parametrize("support", [0, 1, 2, 9, 30])
def test_tables_of_several_words_each_way(build, support):
    table = np.random.default_rng(0).random((150, 7)) < 0.5
    expected = {Concept(*c[::-1]) for c in brute_force(table.T) if len(c.intent) >= support}
    # Repeating each attribute 20 times changes no extent.
    lattice = build(Context(np.repeat(table, 20, axis=1)), support)
    assert sorted(c.extent for c in lattice) == sorted(c.extent for c in expected)
    assert sorted((lattice[a].extent, lattice[b].extent) for a, b in lattice.edges) == sorted(
        (a.extent, b.extent) for a, b in covers(expected)
    )


@given(tables)
def test_each_name_labels_its_own_concept(table):
    context = Context(table)
    lattice = Lattice(context)
    objects, attributes = (
        {name: lattice[i] for i, names in enumerate(side) for name in names}
        for side in lattice.labels()
    )
    assert objects == {name: context.object_closure(name) for name in context.objects}
    assert attributes == {name: context.closure(name) for name in context.attributes}


@given(small, st.randoms())
def test_meet_join_and_neighbours_on_demand(table, random):
    context, concepts = Context(table), sorted(brute_force(table))
    a, b = random.choice(concepts), random.choice(concepts)
    assert set(context.meet(a, b).extent) == set(a.extent) & set(b.extent)
    assert set(context.join(a, b).intent) == set(a.intent) & set(b.intent)
    assert set(context.lower_neighbours(a)) == {low for up, low in covers(concepts) if up == a}
    assert set(context.upper_neighbours(a)) == {up for up, low in covers(concepts) if low == a}


@given(tables, st.integers(1, 70))
def test_a_refusal_names_the_lowest_support_that_fits(table, limit):
    sizes = [len(c.extent) for c in brute_force(table)]
    lowest = next(s for s in range(9) if sum(size >= s for size in sizes) <= limit)
    assert Lattice.bounded(Context(table), limit).min_support == lowest


def test_two_to_the_sixty_concepts_are_refused():
    # C(60, 0) + ... + C(60, 3) = 36,051 concepts have 57 objects or more; the next level adds
    # 487,635.
    with pytest.raises(LatticeTooLarge, match="support of 57"):
        Lattice(Context(~np.eye(60, dtype=bool)), max_concepts=100_000)


def test_published_counts(data):
    rows = list(csv.DictReader((data / "fca-contexts/counts.csv").read_text().splitlines()))
    assert len(rows) == 25
    for row in rows:
        context = read_context(data / "fca-contexts" / row["file"])
        assert context.table.shape == (int(row["objects"]), int(row["attributes"]))
        assert len(Lattice(context)) == int(row["concepts_recounted"]), row["file"]


def test_the_papers_worked_example():
    assert {c.intent: len(c.extent) for c in Lattice(TABLE_I)} == {
        ("C2",): 8,
        ("C1", "C2"): 3,
        ("C2", "C3"): 3,
        ("C1", "C2", "C3"): 0,
    }
    assert association_rules(Lattice(TABLE_I), 0.3) == [
        Rule((), ("C2",), 8, 1),
        Rule(("C1",), ("C2",), 3, 1),
        Rule(("C3",), ("C2",), 3, 1),
        Rule(("C2",), ("C1",), 3, 3 / 8),
        Rule(("C2",), ("C3",), 3, 3 / 8),
    ]


@given(small)
def test_rules_are_true_and_the_exact_ones_give_every_closure(table):
    context = Context(table)
    rules = association_rules(Lattice(context), 0)
    for premise, conclusion, support, confidence in rules:
        both, first = (
            table[:, list(map(int, side))].all(axis=1).sum()
            for side in (premise + conclusion, premise)
        )
        assert (support, confidence) == (both, both / first)
    for pair in combinations(context.attributes, 2):
        implied = {
            a
            for rule in rules
            if rule.confidence == 1 and set(rule.premise) <= set(pair)
            for a in rule.conclusion
        }
        closure = context.closure(pair)
        assert not closure.extent or implied | set(pair) == set(closure.intent)


def test_frames_round_trip():
    frame = pd.DataFrame({"flies": [1, 0], "swims": [1, 1], "bärks": [0, 1]}, ["duck", "sea lion"])
    assert Context.from_frame(frame) == Context.from_frame(ANIMALS.to_frame()) == ANIMALS


def test_frames_of_crosses_and_blanks():
    cells = {"flies": ["X", np.nan], "swims": [" x", 1.0], "bärks": [pd.NA, "yes"]}
    frame = pd.DataFrame(cells, ["duck", "sea lion"])
    assert Context.from_frame(frame) == Context(frame) == Context(frame.fillna("")) == ANIMALS
    assert Context([[1.0, np.nan]]).table.tolist() == [[True, False]]
    with pytest.raises(InputError, match="'duck' in column 'index'"):
        Context(frame.reset_index())
    with pytest.raises(InputError, match="'2' in column '1'"):
        Context([[0, 2]])


@pytest.mark.parametrize(
    ("support", "objects"),
    [(1, 1), ("1", 1), (5.0, 5), (0.07, 7), ("0.071", 8), ("20%", 20), ("1%", 1), ("100%", 100)],
)
def test_support_as_a_count_or_a_share(support, objects):
    assert len(Lattice(Context(np.tri(100)), support)) == 101 - objects


@pytest.mark.parametrize("support", [-1, 1.5, "120%", "1,000", "many", "", "nan", np.inf])
def test_other_supports_are_refused(support):
    with pytest.raises(InputError, match="minimum support"):
        Lattice(ANIMALS, support)


def test_a_wide_context_costs_no_more_than_its_transpose():
    table = np.random.default_rng(0).random((10, 20_000)) < 0.5
    for lattice in Lattice(Context(table)), Lattice(Context(table.T)):
        assert (len(lattice), len(lattice.edges)) == (2**10, 10 * 2**9)


def test_a_dense_context_is_refused_with_a_support_that_fits():
    table = np.random.default_rng(0).random((2000, 300)) < 0.5
    # No three attributes come near the support of a pair, so the pairs decide.
    pairs = (table.T.astype(float) @ table)[np.triu_indices(300)]
    with pytest.raises(LatticeTooLarge) as refusal:
        Lattice(Context(table), max_concepts=20_000)
    support = refusal.value.support
    assert 1 + (pairs >= support).sum() <= 20_000 < 1 + (pairs >= support - 1).sum()
