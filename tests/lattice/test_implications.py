from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from signsym.base import InputError
from signsym.lattice import Context, implication_basis, implications, read_context

tables = arrays(bool, st.tuples(st.integers(0, 9), st.integers(0, 8)), fill=st.nothing())


def by_definition(table):
    """A pseudo-intent is not closed, and holds the closure of each smaller one within it."""
    m, basis = table.shape[1], []
    for premise in (set(c) for size in range(m + 1) for c in combinations(range(m), size)):
        rows = table[table[:, sorted(premise)].all(axis=1)]
        closure = set(np.flatnonzero(rows.all(axis=0)).tolist())
        if closure != premise and all(c <= premise for p, c, _ in basis if p < premise):
            basis.append((premise, closure, len(rows)))
    return [(sorted(p), sorted(c - p), support) for p, c, support in basis]


def numbered(basis):
    return sorted((list(map(int, p)), list(map(int, c)), support) for p, c, support in basis)


@given(tables, st.integers(0, 3))
def test_the_basis_matches_its_definition(table, support):
    basis = implication_basis(Context(table), support)
    assert numbered(basis) == sorted(i for i in by_definition(table) if i[2] >= support)
    assert [i.support for i in basis] == sorted((i.support for i in basis), reverse=True)


@pytest.mark.parametrize("seed", range(5))
def test_attributes_and_objects_of_several_words(seed):
    table = np.random.default_rng(seed).random((90, 11)) < 0.35
    # Attributes that every object has join every premise, and change nothing else.
    padded = np.ones((90, 165), bool)
    padded[:, ::15] = table
    first, *rest = implication_basis(Context(padded))
    assert (first.premise, len(first.conclusion)) == ((), 154)
    found = [
        ([j // 15 for j in p if j % 15 == 0], [j // 15 for j in c], support)
        for p, c, support in numbered(rest)
    ]
    assert sorted(found) == sorted(by_definition(table))


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("fcatools/livingbeings_en", 10),
        ("fcatools/tealady", 23),
        ("fcatools/music_en", 19),
        ("concepts/bob-ross", 1340),  # as odis and mondher find
    ],
)
def test_known_counts(data, name, count):
    assert len(implication_basis(read_context(data / f"fca-contexts/{name}.cxt"))) == count


def test_hopeless_cases_are_refused(monkeypatch):
    with pytest.raises(InputError, match="over 83,333 implications"):
        implication_basis(Context(np.eye(600)))  # a premise for each of 179,700 pairs
    monkeypatch.setattr(implications, "MAX_STEPS", 10**6)
    with pytest.raises(InputError, match="takes too long"):
        implication_basis(Context(1 - np.eye(60)))
