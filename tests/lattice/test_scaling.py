import numpy as np
import pandas as pd
import pytest

from signsym.base import InputError
from signsym.lattice import scale


def extents(cells, ordinal=()):
    context = scale(pd.DataFrame({"c": cells}), ordinal)
    return {
        a: np.flatnonzero(context.table[:, j]).tolist() for j, a in enumerate(context.attributes)
    }


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["red", "", "blue", " red", None], {"c=red": [0, 3], "c=blue": [2]}),
        ([3, np.nan, 1], {"c=3": [0], "c=1": [2]}),
        (["yes", "No", "", "X"], {"c": [0, 3]}),
        (["Y", "n"], {"c": [0]}),
        ([True, False], {"c": [0]}),
        ([0, 1, np.nan], {"c": [1]}),
        (["", ""], {"c": []}),
        (["x", "y"], {"c=x": [0], "c=y": [1]}),
        (["f", "n"], {"c=f": [0], "c=n": [1]}),
    ],
)
def test_nominal_scales(cells, expected):
    assert extents(cells) == expected


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["10", "9", "", "NA"], {"c>=9": [0, 1], "c>=10": [0]}),
        (["1,5", "-2", "1,25"], {"c>=-2": [0, 1, 2], "c>=1,25": [0, 2], "c>=1,5": [0]}),
        (["1.200,5", "950"], {"c>=950": [0, 1], "c>=1.200,5": [0]}),
        (["1,200,000", "950"], {"c>=950": [0, 1], "c>=1,200,000": [0]}),
        (["2", "2.0"], {"c>=2.0": [0, 1]}),
        ([1.125, 2, np.nan], {"c>=1.125": [0, 1], "c>=2": [1]}),
    ],
)
def test_ordinal_scales_of_numbers(cells, expected):
    assert list(extents(cells, ["c"]).items()) == list(expected.items())


def test_a_stated_order():
    assert extents(["L", "S", ""], {"c": ["S", "M", "L"]}) == {
        "c>=S": [0, 1],
        "c>=M": [0],
        "c>=L": [0],
    }


@pytest.mark.parametrize(
    ("cells", "ordinal", "message"),
    [
        (["1,5", "big"], ["c"], "'big' in column 'c' is not a number"),
        (["1,200", "950"], ["c"], "thousands or decimals"),
        (["S", "XL"], {"c": ["S", "M"]}, "lacks 'XL'"),
        (["S"], {"c": ["S", "S"]}, "repeated"),
        (["S"], ["size"], "no column 'size'"),
        (range(20_000), (), "20,000 values of column 'c'"),
    ],
)
def test_what_cannot_be_scaled_is_refused(cells, ordinal, message):
    with pytest.raises(InputError, match=message):
        extents(cells, ordinal)
