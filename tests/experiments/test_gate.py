import json
from dataclasses import replace

import pytest

from signsym.base import InputError
from signsym.experiments import gate
from signsym.experiments.outcomes import Outcomes
from signsym.experiments.record import FORMAT, Record, plain_tables, read_record
from tests.helpers import ROOT, records, signsym
from tools.plant_bugs import BUGS

FIRST = ROOT / "tests/stored/record-format-1"
ALLOWED = {
    "metrics/chars": 1,
    "photo_map": 1,
    "symbol_confusion": 3,
    "lattice_growth": 5,
    "photo_classes": 30,
}


@pytest.fixture(autouse=True)
def tolerances(tmp_path, monkeypatch):
    (tmp_path / "t.json").write_text(json.dumps({"real": ALLOWED, "other": {"photo_map": 4}}))
    monkeypatch.setattr(gate, "TOLERANCES", tmp_path / "t.json")


def record(processor="a", verdict="held", margin=5, **tables):
    numbers = {name: {"row": cells} for name, cells in tables.items()}
    verdicts = {"Fusing": {"verdict": verdict, "table": "photo_map", "margin": margin}}
    return Record(
        FORMAT,
        [],
        {},
        {},
        {},
        numbers,
        "",
        {"processor": processor},
        verdicts,
        plain_tables(numbers),
    )


def faults(recorded, now, study="real"):
    return [fault.what for fault in gate.judge(recorded, now, study).faults]


@pytest.mark.parametrize(
    ("now", "here", "elsewhere"),
    [
        ({"chars": 80}, 0, 0),
        ({"chars": 80.01}, 1, 0),
        ({"chars": 78.9}, 1, 1),
        ({"chars": 81.1}, 1, 1),
        ({"chars": float("nan")}, 1, 1),
        ({}, 1, 1),
        ({"chars": 80, "new": 1}, 1, 1),
    ],
)
def test_any_change_fails_here_and_one_past_the_tolerance_elsewhere(now, here, elsewhere):
    recorded = record(metrics={"chars": 80})
    assert len(faults(recorded, record(metrics=now))) == here
    assert len(faults(recorded, record("b", metrics=now))) == elsewhere


def test_changes_that_cancel_out_fail_here():
    a, b = record(metrics={"chars": 50}), record(metrics={"chars": 50})
    for run, found in ((a, [1, 0]), (b, [0, 1])):
        run.outcomes["metrics"]["row"]["chars"] = Outcomes.of(["x", "y"], ["x", "y"], found)
    assert faults(a, b) == ["metrics / row / chars"]


def test_headlines_come_first_then_verdicts_then_the_papers_tables():
    def run(value, verdict):
        cells = {"chars": value}
        return record("a", verdict, symbol_confusion=cells, signatures=cells, metrics=cells)

    order = [what.split()[0] for what in faults(run(80, "held"), run(50, "unclear"))]
    assert order == ["metrics", "verdict:", "signatures", "symbol_confusion"]


def test_a_verdict_is_guarded_elsewhere_unless_it_was_a_near_thing():
    assert faults(record(), record("b", "unclear")) == ["verdict: Fusing"]
    assert gate.judge(record(margin=0.5), record("b", "unclear"), "real").unguarded == [
        ("verdicts", "Fusing", "")
    ]
    assert faults(record(margin=0.5), record("a", "unclear")) == ["verdict: Fusing"]


def test_what_could_fall_to_nothing_and_pass_is_listed_as_unguarded():
    tables = {
        "symbol_confusion": {"x": 2, "y": 0},
        "photo_classes": {"x": 90},
        "lattice_growth": {"x": 2000},
    }
    found = gate.judge(
        record(**tables), record("b", **tables | {"lattice_growth": {"x": 2099}}), "real"
    )
    assert found.unguarded == [("photo_classes", "row", "x"), ("symbol_confusion", "row", "x")]
    assert (found.faults, found.guarded, found.differences) == ([], 2, ["processor"])


def test_a_study_that_was_not_measured_has_the_widest_tolerances():
    recorded, now = record(photo_map={"x": 50}), record("b", photo_map={"x": 53})
    assert faults(recorded, now) and not faults(recorded, now, "mine")


def test_a_missing_table_fails_unless_only_a_part_is_checked():
    recorded, now = record(a={"x": 1}, b={"x": 1}), record(a={"x": 1})
    assert faults(recorded, now) == ["b / row / x"]
    assert faults(recorded, replace(now, stages=["first"])) == []


@pytest.mark.parametrize(
    ("path", "count"), [("work/generate_demo/photos", 1), ("data/sets/flickr27", 0)]
)
def test_the_demos_size_matters_only_where_it_is_used(path, count):
    recorded = {"photos.path": path, "demo.shops": 9}
    assert len(list(gate.other_parameters(recorded, recorded | {"demo.shops": 6}))) == count


def test_a_record_of_format_1_opens_whole_and_still_guards():
    stored, opened = json.loads((FIRST / "record.json").read_text()), read_record(FIRST)
    assert sorted(gate.flat(opened.numbers).values()) == sorted(
        gate.flat(stored["numbers"]).values()
    )
    assert (
        opened.numbers["signatures"]["surf"]["j48"]
        == stored["numbers"]["signatures"]["bag of SURF"]["decision tree"]
    )
    assert len(opened.params) == len(stored["params"])
    for chars, expected in ((82.9, []), (80, ["metrics / text / chars"])):
        assert (
            faults(
                opened,
                replace(record(), numbers={"metrics": {"text": {"chars": chars, "words": 70}}}),
            )
            == expected
        )


def test_a_record_of_format_1_can_be_compared():
    (found,) = records(signsym("compare", FIRST, ROOT / "reports/real", "--json"))
    chars = next(metric for metric in found["metrics"] if metric["metric"] == "chars")
    assert (round(chars["a"], 1), chars["interval"], chars["verdict"]) == (82.5, None, "unclear")


@pytest.mark.parametrize(
    ("text", "message"), [("{", "damaged"), ('{"format": 99}', "newer signsym")]
)
def test_a_damaged_or_newer_record_is_refused(tmp_path, text, message):
    (tmp_path / "record.json").write_text(text)
    with pytest.raises(InputError, match=message):
        read_record(tmp_path)


def test_each_planted_bug_still_has_its_place():
    for bug in (bug for bugs in BUGS.values() for bug in bugs):
        assert (ROOT / "signsym" / bug.file).read_text().count(bug.right) == 1, bug.what
