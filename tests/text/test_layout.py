import numpy as np
import pytest

from signsym.text.drawing import with_words
from signsym.text.words import Word, in_lines, merge


def printed(lines, degrees=0):
    """Words of 20 px letters, as they lie from left to right, in a shuffled order."""
    words = []
    for row, line in enumerate(lines):
        x = 15 * row
        for text in line.split():
            width = 20 * len(text)
            corners = x + 36j * row + np.array([0, width, width + 30j, 30j])
            turned = corners * np.exp(1j * np.radians(degrees)) + 400 + 400j
            words.append(Word.within(text, np.column_stack([turned.real, turned.imag])))
            x += width + 15
    return [words[i] for i in np.random.default_rng(0).permutation(len(words))]


def spoken(words):
    return [" ".join(word.text for word in line) for line in in_lines(words)]


@pytest.mark.parametrize("degrees", [0, 5, -12, 45, 90, 180, 250])
def test_lines_keep_their_order_at_any_tilt(degrees):
    lines = ["FRESH BREAD & ROLLS DAILY", "OPEN 7 DAYS", "UNTIL SIX AT NIGHT"]
    assert spoken(printed(lines, degrees)) == lines


def test_hebrew_runs_to_the_left_and_latin_within_it_to_the_right():
    assert spoken(printed(["היום New York 5 טרי לחם"], 10)) == ["לחם טרי New York 5 היום"]
    assert spoken(printed(["we sell טרי לחם here"])) == ["we sell לחם טרי here"]


def test_a_ring_of_words_loses_none():
    turns = np.exp(2j * np.pi * np.arange(12) / 12)
    ring = np.outer(turns, [-20 - 115j, 20 - 115j, 20 - 85j, -20 - 85j])
    words = [Word.within(str(i), np.column_stack([z.real, z.imag])) for i, z in enumerate(ring)]
    (line,) = in_lines(words)
    assert set(np.diff([int(word.text) for word in line]) % 12) == {1}


def test_merging_goes_by_outlines_where_boxes_overlap():
    words = printed(["BREAKFAST", "SANDWICHES"], 45)
    misread = words[0]._replace(text="BREAD", confidence=0.5)
    assert [word.text for word in merge([misread, *words])] == ["BREAKFAST", "SANDWICHES"]
    assert merge([]) == []


def test_outlines_are_drawn_and_only_text_that_the_font_has():
    def drawn(text):
        word = Word.within(text, [100, 100, 300, 200, 290, 220, 90, 120])
        return with_words(np.full((480, 640, 3), 255, np.uint8), [word])

    assert drawn("面包")[150, 200].tolist() == [230, 159, 0]
    assert drawn("面包")[100, 300].tolist() == [255, 255, 255]
    assert np.array_equal(drawn("面包"), drawn("新鲜面包店"))
    assert not np.array_equal(drawn("ХЛЕБ"), drawn("ВОДА"))
