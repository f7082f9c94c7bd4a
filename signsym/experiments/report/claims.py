"""Whether each of the papers' claims held, computed from the tables' literal rows."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import pandas as pd

from signsym.experiments.report.results import Results

Finding = tuple[bool, str]  # whether it held, and the numbers that say so
HELD, FAILED, UNTESTED = "held", "did not hold", "could not be tested here"
L = " (literal)"


class Claim(NamedTuple):
    text: str
    slot: str
    table: str
    test: Callable[[pd.DataFrame], Finding]
    needs: str = ""  # a claim about one data set cannot be tested on another


def above(table: pd.DataFrame, column: str, row: str, *others: str) -> Finding:
    """Whether one row beats all the others."""
    ours, rival = table.loc[row, column], table.loc[list(others), column].idxmax()
    return bool(
        ours > table.loc[rival, column]
    ), f"{ours:.1f}, against {table.loc[rival, column]:.1f} for {rival}"


def reaches(value: float, floor: float) -> Finding:
    return bool(value >= floor), f"{value:.1f}"


def most(wins: pd.Series, needed: float, what: str) -> Finding:
    return bool(len(wins) and wins.mean() >= needed), f"{wins.sum()} of {len(wins)} {what}"


def literal(table: pd.DataFrame) -> pd.DataFrame:
    return table[table.index.str.endswith(L)]


def reads_more(table: pd.DataFrame, *rivals: str) -> Finding:
    """Noise raises the rate, so the precisions go with it."""
    held, evidence = above(table, "character rate", "proposed" + L, *rivals)
    rival = table.loc[list(rivals), "character rate"].idxmax()
    ours, theirs = table.loc[["proposed" + L, rival], "character precision"]
    return held, f"{evidence}; precision {ours:.1f} against {theirs:.1f}"


def cues_help(table: pd.DataFrame) -> Finding:
    loss = table.loc["all cues", "pixel AUC"] - table["pixel AUC"].iloc[1:]
    groups = {
        cue: loss[loss.index.str.contains(cue)].max()
        for cue in ("colour", "curvature", "objectness")
    }
    return min(groups.values()) > 0, "pixel AUC lost (default forest): " + ", ".join(
        f"{cue} {value:.2f}" for cue, value in groups.items()
    )


def trees_suffice(table: pd.DataFrame) -> Finding:
    late = table.loc["80", "out-of-bag error"] - table.loc["100", "out-of-bag error"]
    return (
        bool(late < 0.25),
        f"the last 20 trees lower the error by {late:.2f} points (default forest; under 0.25 "
        "counts as level)",
    )


def text_wins(table: pd.DataFrame) -> Finding:
    named = table.loc[["DiscountHouse", "SteakHouse", "PawnShop", "Cafe", "DryCleaner"]]
    return most(named["text"] > named["visual"], 1, "classes")


def few_have_text(table: pd.DataFrame) -> Finding:
    # Only with the photographs: given transcripts may find text where there is none.
    low, high = table[["visual", "images with text"]].iloc[:, 1].agg(["min", "max"])
    return bool(high <= 35), f"text is read in {low:.0f} to {high:.0f}% (default method)"


def words_win(table: pd.DataFrame) -> Finding:
    return above(table.T, "Galois lattice" + L, "continuous", "Bin-log l", "entropy")


def fewer_concepts(table: pd.DataFrame) -> Finding:
    # Of two lattices cut at the limit, the one cut at the higher support is the larger.
    ours, theirs = (
        tuple(table.loc[row + L, ["minimum support", "concepts"]])
        for row in ("with words", "without words")
    )
    return ours < theirs, "{1:,.0f} at support {0:.0f}, against {3:,.0f} at support {2:.0f}".format(
        *ours, *theirs
    )


def faster(table: pd.DataFrame) -> Finding:
    ours, theirs = table.loc["300", ["with words" + L, "without words" + L]]
    return bool(ours < theirs), f"{ours:.2f} s, against {theirs:.2f} s"


def falls_at_last(table: pd.DataFrame) -> Finding:
    rates, spread = table["rate" + L], table["rate" + L + " sd"].iloc[-1]
    return bool(
        rates.iloc[-1] < rates.max() - spread
    ), f"{rates.iloc[-1]:.1f} ± {spread:.1f} at the end, against a peak of {rates.max():.1f}"


def bears_occlusion(table: pd.DataFrame) -> Finding:
    whole, cut = table.loc["lattice" + L, ["plain", "occluded 30"]]
    return (
        bool(whole - cut <= 10),
        f"{cut:.1f} without 30% of the ink, against {whole:.1f} (a loss of up to 10 counts "
        "as robust)",
    )


def bears_noise(table: pd.DataFrame) -> Finding:
    best, worst = table["plain" + L].agg(["max", "min"])
    return bool(
        best - worst <= 10
    ), f"from {best:.1f} to {worst:.1f} over the degradations (a loss of up to 10 counts as robust)"


CLAIMS = {
    "Con-Text": [
        Claim(
            "Removing the background raises the character rate",
            "scenes",
            "readers",
            lambda t: reads_more(t, "Tesseract alone, psm 3", "Tesseract alone, psm 11"),
        ),
        Claim(
            "Learnt seeds beat reference [5]",
            "scenes",
            "readers",
            lambda t: reads_more(t, "border seeds [5]"),
        ),
        Claim(
            "63% of the characters are read",
            "scenes",
            "readers",
            lambda t: reaches(t.loc["proposed" + L, "character rate"], 63),
            "ICDAR03",
        ),
        Claim(
            "87% of the background is removed",
            "scenes",
            "background",
            lambda t: reaches(t.loc["test images" + L, "background removed"], 87),
            "ICDAR03",
        ),
        Claim("Colour, curvature and objectness are each of value", "scenes", "cues", cues_help),
        Claim("100 trees are enough", "scenes", "out_of_bag", trees_suffice),
        Claim(
            "Fusing text beats visual words alone",
            "photos",
            "photo_map",
            lambda t: above(t.T, "literal", "fused", "visual"),
        ),
        Claim(
            "It does so by 6 points of mAP",
            "photos",
            "photo_map",
            lambda t: reaches(t.loc["literal", "fused - visual"], 6),
            "Con-Text",
        ),
        Claim(
            "Text alone reaches 15.6 mAP",
            "photos",
            "photo_map",
            lambda t: reaches(t.loc["literal", "text"], 15.6),
            "Con-Text",
        ),
        Claim(
            "Text significantly improves two classes in three (19 of 28)",
            "photos",
            "photo_classes_literal",
            lambda t: most((t["fused"] > t["visual"]) & (t["p"] < 0.05), 19 / 28, "classes"),
        ),
        Claim(
            "Where text alone passes 10 AP, fusing always helps",
            "photos",
            "photo_classes_literal",
            lambda t: most((t["fused"] > t["visual"])[t["text"] > 10], 1, "such classes"),
        ),
        Claim(
            "Text beats visual words for five named classes",
            "photos",
            "photo_classes_literal",
            text_wins,
            "Con-Text",
        ),
        Claim(
            "8 to 30% of a class's images have text",
            "photos",
            "photo_classes",
            few_have_text,
            "Con-Text",
        ),
    ],
    "Galois lattice": [
        Claim(
            "94.4% of the symbols are recognised (9 classes, 300 words)",
            "symbols",
            "dictionary_sizes",
            lambda t: reaches(t.loc["9 classes, 300 words", "rate" + L], 94.4),
        ),
        Claim(
            "The lattice does better on words than on intervals",
            "symbols",
            "discretisations",
            words_win,
        ),
        Claim(
            "On words, it beats naive Bayes and the trees",
            "symbols",
            "discretisations",
            lambda t: above(t, "continuous", "Galois lattice" + L, *literal(t).index[:-1]),
        ),
        Claim("Words give a smaller lattice", "symbols", "lattices", fewer_concepts),
        Claim("Words take less time", "symbols", "timing_lattices", faster),
        Claim(
            "Words give better precision and recall",
            "symbols",
            "precision_recall",
            lambda t: above(
                t.mean().to_frame("mean"), "mean", "with words" + L, "without words" + L
            ),
        ),
        Claim(
            "The bag of SURF beats the other signatures",
            "symbols",
            "signatures",
            lambda t: above(
                t, "Galois lattice", "bag of SURF" + L, *literal(t).index.drop("bag of SURF" + L)
            ),
        ),
        Claim(
            "The lattice beats a decision tree on every signature",
            "symbols",
            "signatures",
            lambda t: most(
                literal(t)["Galois lattice"] > literal(t)["decision tree"], 1, "signatures"
            ),
        ),
        Claim(
            "More training symbols raise the rate",
            "symbols",
            "training_sizes",
            lambda t: above(
                t.add_suffix(" a class", axis=0),
                "rate" + L,
                *(f"{t.index[i]} a class" for i in (-1, 0)),
            ),
        ),
        Claim(
            "Past some number of training symbols, the rate falls",
            "symbols",
            "training_sizes",
            falls_at_last,
        ),
        Claim(
            "Harris points beat random ones",
            "symbols",
            "detectors",
            lambda t: above(t, "rate", "Harris" + L, "random" + L),
        ),
        Claim("The method is robust to noise", "symbols", "symbol_degradations", bears_noise),
        Claim("The method is robust to occlusion", "symbols", "symbol_rates", bears_occlusion),
    ],
}


def verdicts(paper: str, results: Results, whole: bool = True) -> Iterator[list[str]]:
    """Rows of claim, verdict, evidence and data set. Unless `whole`, of the tables present."""
    for claim in CLAIMS.get(paper, ()):
        if not whole and not results.has(claim.table):
            continue
        dataset = results.label(claim.slot)
        try:
            held, evidence = claim.test(results.table(claim.table))
        except KeyError:
            yield [claim.text, UNTESTED, "this run does not have the numbers", dataset]
            continue
        if results.is_demo(claim.slot):
            yield [
                claim.text,
                UNTESTED,
                f"demo data, on which it {HELD if held else FAILED}: {evidence}",
                dataset,
            ]
        elif not results.dataset(claim.slot).startswith(claim.needs):
            yield [claim.text, UNTESTED, f"it is about {claim.needs}; here: {evidence}", dataset]
        else:
            yield [claim.text, HELD if held else FAILED, evidence, dataset]
