import json

import numpy as np

from signsym.lattice import Context, write_context
from tests.helpers import signsym


def test_a_many_valued_table(tmp_path):
    (tmp_path / "a.csv").write_text(
        "name;coat;kg;size;tame\ncat;fur;4,5;S;yes\ndog;fur;12;L;yes\nnewt;;0,01;S;no\n"
    )
    options = "--ordinal kg --ordinal size=S,L --implications --concepts --min-support 50% --json"
    record = json.loads(signsym("lattice", tmp_path / "a.csv", *options.split()).stdout)
    assert [concept["extent"] for concept in record["concept_list"]] == [
        ["cat", "dog", "newt"],
        ["cat", "dog"],
    ]
    assert record["concept_list"][1]["intent"] == [
        "coat=fur",
        "kg>=0,01",
        "kg>=4,5",
        "size>=S",
        "tame",
    ]
    assert len(record["implications"]) == 4
    assert record["implications"][0] == {
        "premise": [],
        "conclusion": ["kg>=0,01", "size>=S"],
        "support": 3,
    }


def test_a_listing_cuts_long_extents(tmp_path):
    write_context(Context(np.ones((5000, 1)), attributes=["a"]), tmp_path / "a.cxt")
    assert signsym("lattice", tmp_path / "a.cxt", "--concepts", "--implications").stdout == (
        "5,000 objects, 1 attributes, 1 concepts, 0 edges, 1 implications\n"
        "{0, 1, 2, 3, 4, ... 5,000 in all}  {a}\n"
        "{} => {a}  support 5000\n"
    )
