import pytest

from signsym.base import InputError
from signsym.io.tables import read_rows


def rows_of(tmp_path, text):
    (tmp_path / "a.csv").write_text(text)
    return read_rows(tmp_path / "a.csv")


@pytest.mark.parametrize(
    "rest", ['"duck,X\nseal,X\n', '"duck,X\n"seal",X\n', 'duck,"X\nseal,X', 'duck,"X']
)
def test_an_unclosed_quote_is_named_by_its_line(tmp_path, rest):
    with pytest.raises(InputError, match=r"a\.csv, line 2: a quote"):
        rows_of(tmp_path, "name,swims\n" + rest)


def test_other_quotes_are_kept(tmp_path):
    assert rows_of(tmp_path, 'name;"two\nlines"\n5" pipe;"a;b" \n\n"say ""x""";1') == [
        (1, ["name", "two\nlines"]),
        (3, ['5" pipe', "a;b"]),
        (5, ['say "x"', "1"]),
    ]


def test_excels_separator_line_decides(tmp_path):
    assert rows_of(tmp_path, "sep=,\na;b,c;d\n") == [(2, ["a;b", "c;d"])]
