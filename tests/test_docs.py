import doctest
import re

import pytest

from tests.helpers import ROOT
from tools.docs import NUMBER, pages, refreshed
from tools.reference import PAGE, reference


@pytest.mark.parametrize("page", list(pages()), ids=lambda page: page.name)
def test_numbers_are_the_recorded_ones_and_links_lead_somewhere(page):
    text = page.read_text()
    assert text == refreshed(text), "run python -m tools.docs"
    assert text.count("<!--") == len(NUMBER.findall(text))
    links = [link for link in re.findall(r"\]\(([^)#]+)", text) if "://" not in link]
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_a_wrong_number_is_noticed():
    assert not refreshed("<!--real/metrics/text/chars-->12.3").endswith("12.3")


def test_the_lattice_page_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, tried = doctest.testfile(str(ROOT / "docs/lattice.md"), module_relative=False)
    assert tried and not failed


def test_the_reference_is_the_codes():
    assert PAGE.read_text() == reference(), "run python -m tools.reference"
