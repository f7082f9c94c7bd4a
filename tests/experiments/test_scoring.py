from signsym.experiments.context.scoring import Counts, common_subsequence, count_matches
from signsym.text.words import Word


def test_characters_worked_by_hand():
    truth = [Word("Open", (0, 0, 40, 10)), Word("24-7", (60, 0, 90, 10))]
    read = [
        Word("0PEN", (0, 0, 40, 10)),
        Word("247", (60, 0, 90, 10)),
        Word("open", (0, 50, 40, 60)),
    ]
    assert count_matches(read, truth) == Counts(6, 7, 11, 1, 2, 3)
    assert count_matches([Word("open247", (0, 0, 90, 10))], truth).matched_characters == 7
    assert common_subsequence("abcbdab", "bdcaba") == 4  # the textbook's case


def test_words_match_by_their_outlines_one_to_one():
    slanted = Word.within("BAKERY", [0, 0, 100, 100, 90, 110, -10, 10])
    assert count_matches([slanted, slanted], [slanted])[3:] == (1, 1, 2)
    # Its upright box has six times its area.
    assert count_matches([Word("BAKERY", slanted.box)], [slanted])[3:] == (0, 1, 1)


def test_short_foreign_and_illegible_words_count_for_nothing():
    truth = [Word("to", (0, 0, 20, 10)), Word("ХЛЕБ", (0, 20, 40, 30))]
    read = [
        Word("too", (0, 0, 20, 10)),
        Word("XJIEB", (0, 20, 40, 30)),
        Word("abc", (50, 0, 80, 9)),
    ]
    assert count_matches(read, truth, [Word("", (45, 0, 90, 10))])[3:] == (0, 0, 0)
    assert count_matches(read, truth)[3:] == (0, 0, 1)
