"""Each claim, turned both ways and left unclear."""

import numpy as np
import pytest

from signsym.experiments.outcomes import Outcomes
from signsym.experiments.report.claims import CLAIMS, verdicts
from signsym.experiments.report.results import Results

ALL = {claim.text: (paper, claim) for paper, claims in CLAIMS.items() for claim in claims}
NAMED = ("DiscountHouse", "SteakHouse", "PawnShop", "Cafe", "DryCleaner")
CHARACTERS = ("character rate", "character precision")


def rows(column, **values):
    return {
        row.replace("_", " ") if column == "pixel AUC" else row: {column: v}
        for row, v in values.items()
    }


def readers(x):
    rivals = ("tesseract_page", "tesseract_sparse", "border_seeds")
    return {
        row: dict.fromkeys(CHARACTERS, 63 + x * (row == "proposed"))
        for row in (*rivals, "proposed")
    }


def cues(x):
    others = {
        "without_both_colour_cues": 70,
        "without_both_curvature_cues": 80 - x,
        "without_objectness": 70,
    }
    return rows("pixel AUC", all_cues=80, **others)


def classes(x):
    return {name: {"visual": 50, "text": 50 + x, "fused": 50 + x} for name in NAMED}


def sizes(x):
    return {
        "25": {"with words": 50 - x + 0.1, "without words": 50},
        "300": {"with words": 99, "without words": 99},
    }


# Each claim's table when it holds by x points.
TABLES = {
    "Removing the background raises the character rate": readers,
    "Learnt seeds beat reference [5]": readers,
    "63% of the characters are read": readers,
    "87% of the background goes, and the text stays": lambda x: {
        "test images": {"background removed": 98},
        "held-out training images": {"text kept": 63 + x},
    },
    "Colour, curvature and objectness are each of value": cues,
    "100 trees are enough": lambda x: rows("pixel AUC", all_cues=80, half_the_trees=79.5 + x),
    "Fusing text beats visual words alone": lambda x: {"mAP": {"visual": 50, "fused": 50 + x}},
    "It does so by 6 points of mAP": lambda x: {"mAP": {"visual": 50, "fused": 56 + x}},
    "Text alone reaches 15.6 mAP": lambda x: {"mAP": {"text": 15.6 + x}},
    "Text improves two classes in three": classes,
    "Where text passes 10 AP, fusing always helps": lambda x: (
        classes(x) | {"mute": {"visual": 50, "text": 5, "fused": 30}}
    ),
    "Text beats visual words for five classes": classes,
    "8 to 30% of a class's images have text": lambda x: {"Cafe": {"images with text": 30 - x}},
    "94.4% of the symbols are recognised": lambda x: {"9 classes, 300 words": {"rate": 94.4 + x}},
    "Words beat intervals": lambda x: {
        "lattice": {"continuous": 80 + x, "Bin-log l": 60, "entropy": 80}
    },
    "The lattice beats naive Bayes and the trees": lambda x: rows(
        "continuous", j48=80, bftree=60, lattice=80 + x
    ),
    "Words give a smaller lattice": sizes,
    "Words take less time": sizes,
    "Words give better precision and recall": lambda x: {
        "with words": {"mAP": 80 + x},
        "without words": {"mAP": 80},
    },
    "The bag of SURF beats the other signatures": lambda x: rows(
        "lattice", sift=80, radon=60, surf=80 + x
    ),
    "The lattice beats a tree on every signature": lambda x: {
        "sift": {"lattice": 80 + x, "j48": 80},
        "surf": {"lattice": 80, "j48": 60},
    },
    "More training symbols raise the rate": lambda x: {"1": {"rate": 80}, "9": {"rate": 80 + x}},
    "Past some number of them, the rate falls": lambda x: {
        "1": {"rate": 40},
        "5": {"rate": 80},
        "9": {"rate": 80 - x},
    },
    "Harris points beat random ones": lambda x: rows("rate", Harris=80 + x, random=80),
    "The method is robust to noise": lambda x: {
        "1": {"plain": 90},
        "2": {"plain": 90},
        "8": {"plain": 80 + x},
    },
    "The method is robust to occlusion": lambda x: {
        "lattice": {"plain": 90, "occluded 30": 80 + x}
    },
}


def measured(value):
    """400 images whose mean is `value`, give or take about 0.7."""
    noise = np.random.default_rng(round(10 * value)).normal(0, 7, 400)
    names = np.arange(400).astype(str)
    return Outcomes.of(names, names, value + noise - noise.mean(), 100)


def verdict(text, x, data=None):
    paper, claim = ALL[text]
    table = {
        row: {k: measured(v) for k, v in cells.items()} for row, cells in TABLES[text](x).items()
    }
    own = {"scenes": "ICDAR03", "photos": "Con-Text", "symbols": "GREC2003"}[claim.slot]
    results = Results({claim.table: table}, {claim.slot: {"name": data or own}})
    return next(found.verdict for found in verdicts(paper, results) if found.claim == claim)


@pytest.mark.parametrize("text", ALL)
def test_a_claim_turns_both_ways_and_a_small_lead_is_unclear(text):
    assert [verdict(text, x) for x in (5, -5, 0.3)] == ["held", "not held", "unclear"]


@pytest.mark.parametrize(
    ("text", "data", "expected"),
    [
        ("Fusing text beats visual words alone", "FlickrLogos-27", "held (stand-in)"),
        ("Text alone reaches 15.6 mAP", "Con-Text, transcripts from x.tsv", "held (stand-in)"),
        ("It does so by 6 points of mAP", "FlickrLogos-27", "not testable here"),
        ("94.4% of the symbols are recognised", "SESYD models", "not testable here"),
        ("Harris points beat random ones", "demo (generated)", "not testable here"),
    ],
)
def test_a_verdict_says_what_its_data_is_worth(text, data, expected):
    assert verdict(text, 5, data) == expected


def test_a_claim_without_its_numbers_is_not_testable():
    results = Results(
        {"photo_map": {"mAP": {"text": measured(30)}}}, {"photos": {"name": "Con-Text"}}
    )
    assert [v.verdict for v in verdicts("Con-Text", results)] == ["not testable here"] * 2 + [
        "held"
    ]
