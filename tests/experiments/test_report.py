import html.parser

import numpy as np
import pytest

from signsym.config.params import Params
from signsym.experiments.outcomes import Outcomes
from signsym.experiments.report import formats
from signsym.experiments.report.page import write_report
from signsym.experiments.report.results import Results
from signsym.experiments.tables import Cell, gathered

NASTY = "=<script>x</script> | $a_b$ [l](u) \\input{x} 100%"


def test_means_deviations_and_the_papers_column():
    cells = [Cell("t", "Harris", "rate", Outcomes.plain(v, i)) for i, v in enumerate((90, 92, 94))]
    table = formats.estimates(gathered(cells)["t"], {"Harris": {"rate": 94.4}})
    assert formats.shown(table, "points") == [
        ("points", "rate", "paper"),
        ("Harris", "92.0 ± 2.0", "94.4"),
    ]
    assert (
        formats.spreadsheet(table, "points") == "points,rate,rate sd,rate paper\nHarris,92,2,94.4\n"
    )


def test_classes_may_be_named_like_a_deviation(tmp_path):
    names = ("a", "a sd", "a low", "a paper")
    table = {
        true: {given: Outcomes.plain(100 * (given == true)) for given in names} for true in names
    }
    write_report(tmp_path, Results({"symbol_confusion": table}, {}), "dvc repro")
    lines = (tmp_path / "tables/symbol_confusion.tex").read_text().splitlines()
    assert lines[3] == r"true class & a & a sd & a low & a paper \\"
    assert lines[6] == r"a sd & 0 & 100 & 0 & 0 \\"


def test_names_stay_text_in_every_format(tmp_path):
    tables = {"photo_classes": {NASTY: {"text": Outcomes.plain(1)}}}
    datasets, params = (
        {"photos": {"name": NASTY, "size": "3 images"}},
        Params().but(photos={"path": NASTY}),
    )
    write_report(tmp_path, Results(tables, datasets, params), "dvc repro")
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
    ("border", "lead"), [(50, "seeds read more"), (79, "border alone, without")]
)
def test_con_texts_section_opens_with_what_the_forest_is_worth(tmp_path, border, lead):
    names = np.arange(100)
    table = {
        row: {"character rate": Outcomes.of(names, names, names < read)}
        for row, read in (("default", 80), ("border as the only seeds", border))
    }
    write_report(tmp_path, Results({"text_choices": table}, {}), "dvc repro")
    assert lead in (tmp_path / "report.md").read_text().split("## Con-Text\n\n")[1].splitlines()[0]
