import html.parser

import pandas as pd
import pytest

from signsym.experiments import gate
from signsym.experiments.report import formats
from signsym.experiments.report.claims import FAILED, HELD, UNTESTED, verdicts
from signsym.experiments.report.page import write_report
from signsym.experiments.report.results import Results
from signsym.experiments.tables import Cell, read_table, write_means

NASTY = "=<script>x</script> | $a_b$ [l](u) \\input{x} 100%"


def results(name, fused=60.0):
    table = pd.DataFrame(
        {"visual": [50.0], "text": [20.0], "fused": [fused], "fused - visual": [fused - 50]},
        pd.Index(["literal"], name="level"),
    )
    return Results({"photo_map": table}, datasets={"photos": {"name": name, "size": "3 images"}})


@pytest.mark.parametrize(
    ("name", "fused", "expected"),
    [
        ("Con-Text", 60, [HELD, HELD]),
        ("Con-Text", 52, [HELD, FAILED]),
        ("FlickrLogos-27", 40, [FAILED, UNTESTED]),
        ("demo (generated)", 60, [UNTESTED, UNTESTED]),
    ],
)
def test_verdicts_follow_the_numbers_and_the_data(name, fused, expected):
    found = {claim: verdict for claim, verdict, _, _ in verdicts("Con-Text", results(name, fused))}
    assert [
        found["Fusing text beats visual words alone"],
        found["It does so by 6 points of mAP"],
    ] == expected
    assert found["100 trees are enough"] == UNTESTED


def test_means_deviations_and_the_papers_column(tmp_path):
    write_means(
        tmp_path,
        [Cell("detectors", "Harris", "rate", value) for value in (90, 92, 94)],
        {"detectors": "points"},
    )
    table = Results({"detectors": read_table(tmp_path / "detectors.csv")}).table("detectors")
    assert formats.cells(table) == [["points", "rate", "paper"], ["Harris", "92.0 ± 2.0", "94.4"]]


def test_names_stay_text_in_every_format(tmp_path):
    run = results(NASTY)
    run.tables["photo_classes"] = pd.DataFrame({"text": [1.0]}, pd.Index([NASTY], name="class"))
    write_report(tmp_path, run, "study", {"photos.path": NASTY}, "dvc repro")
    tags, texts, parser = [], [], html.parser.HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.handle_data = texts.append
    parser.feed((tmp_path / "index.html").read_text())
    assert NASTY in texts and "script" not in dict(tags)
    assert all(
        value.startswith(("#", "data:"))
        for _, found in tags
        for key, value in found.items()
        if key in ("src", "href")
    )
    assert (
        r"| =\<script\>x\</script\> \| \$a\_b\$ \[l\](u) \\input{x} 100% |"
        in (tmp_path / "report.md").read_text()
    )
    assert (
        r"\$a\_b\$ {[}l](u) \textbackslash{}input\{x\} 100\%"
        in (tmp_path / "tables/photo_classes.tex").read_text()
    )
    assert f"\n'{NASTY}," in (tmp_path / "tables/photo_classes.csv").read_text()


@pytest.mark.parametrize(
    ("now", "faults"),
    [
        ({"chars": 81}, 0),
        ({"chars": 70}, 1),
        ({"chars": 90}, 1),
        ({"chars": float("nan")}, 1),
        ({}, 1),
        ({"chars": 80, "new": 1}, 1),
    ],
)
def test_the_gate_on_moved_missing_and_nan_numbers(now, faults):
    assert (
        len(list(gate.compare({"metrics": {"text": {"chars": 80}}}, {"metrics": {"text": now}})))
        == faults
    )


def test_a_missing_table_fails_unless_only_a_part_is_checked():
    recorded = {"a": {"row": {"x": 1}}, "b": {"row": {"x": 1}}}
    assert [fault.now for fault in gate.compare(recorded, {"a": recorded["a"]})] == ["missing"]
    assert list(gate.compare(recorded, {"a": recorded["a"]}, whole=False)) == []


@pytest.mark.parametrize(("path", "faults"), [("data/demo/photos", 1), ("data/sets/flickr27", 0)])
def test_the_demos_size_matters_only_where_it_is_used(path, faults):
    recorded = {"photos.path": path, "demo.shops": 9}
    assert len(list(gate.other_parameters(recorded, recorded | {"demo.shops": 6}))) == faults
