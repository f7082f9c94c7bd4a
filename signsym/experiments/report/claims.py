"""The papers' claims, and the test of each. Every verdict rests on 95% intervals."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from signsym.experiments.intervals import interval
from signsym.experiments.report.findings import (
    UNTESTABLE,
    Finding,
    NotMeasured,
    above,
    beats,
    below,
    cell,
    every,
    share,
)
from signsym.experiments.report.results import Results
from signsym.experiments.tables import Table

ROBUST = 10  # points of rate that may be lost


class Claim(NamedTuple):
    text: str
    slot: str
    table: str
    test: Callable[[Table], Finding]
    needs: str = ""  # a claim about one data set cannot be tested on another


class Verdict(NamedTuple):
    claim: Claim
    verdict: str
    evidence: str
    data: str
    margin: float = 0


def reaches(row: str, column: str, floor: float, t: Table) -> Finding:
    return above(interval(cell(t, row, column)), floor)


def best_row(row: str, column: str, t: Table) -> Finding:
    return beats(cell(t, row, column), {name: cell(t, name, column) for name in t if name != row})


def reads_more(rivals: tuple[str, ...], t: Table) -> Finding:
    """Noise raises the rate, so the precisions go with it."""
    found = beats(
        cell(t, "proposed", "character rate"), {r: cell(t, r, "character rate") for r in rivals}
    )
    ours, *theirs = (
        f"{cell(t, r, 'character precision').value:.1f}" for r in ("proposed", *rivals)
    )
    return found._replace(
        evidence=f"{found.evidence}; precision {ours} against {', '.join(theirs)}"
    )


def removes_background(t: Table) -> Finding:
    """Erasing everything would remove it all, so enough text must stay for the 63% read."""
    removed = interval(cell(t, "test images", "background removed"))
    kept = interval(cell(t, "held-out training images", "text kept"))
    return every([above(removed, 87, "removed"), above(kept, 63, "of the text kept; 63 is needed")])


def cues_help(t: Table) -> Finding:
    rows = ("without both colour cues", "without both curvature cues", "without objectness")
    return beats(
        cell(t, "all cues", "pixel AUC"), {f"the AUC {r}": cell(t, r, "pixel AUC") for r in rows}
    )


def trees_suffice(t: Table) -> Finding:
    gain = interval(cell(t, "all cues", "pixel AUC"), cell(t, "half the trees", "pixel AUC"))
    return below(gain, 0.5, "of AUC from the second half of the trees; under 0.5 is level")


def fusion_gains(floor: float, row: str, t: Table) -> Finding:
    return above(interval(cell(t, row, "fused"), cell(t, row, "visual")), floor)


def most_classes_gain(t: Table) -> Finding:
    return share((fusion_gains(0, row, t) for row in t), 19 / 28, "classes")


def good_text_always_helps(t: Table) -> Finding:
    good = (row for row in t if cell(t, row, "text").value > 10)
    return share((fusion_gains(0, row, t) for row in good), 1, "such classes")


def text_wins(t: Table) -> Finding:
    named = ("DiscountHouse", "SteakHouse", "PawnShop", "Cafe", "DryCleaner")
    gains = (interval(cell(t, row, "text"), cell(t, row, "visual")) for row in named)
    return share((above(gain, 0) for gain in gains), 1, "classes")


def few_have_text(t: Table) -> Finding:
    found = (interval(cell(t, row, "images with text")) for row in t)
    return share((every([above(i, 8), below(i, 30)]) for i in found), 1, "classes")


def words_beat_intervals(t: Table) -> Finding:
    rivals = {column: cell(t, "lattice", column) for column in ("Bin-log l", "entropy")}
    return beats(cell(t, "lattice", "continuous"), rivals)


def words_cost_less(unit: str, t: Table) -> Finding:
    """At every size, but those at which both lattices are cut at the limit."""
    pairs = {size: (cell(t, size, "with words"), cell(t, size, "without words")) for size in t}
    differences = {size: interval(*pair) for size, pair in pairs.items()}
    return every(below(d, 0, f"{unit} at {size}") for size, d in differences.items() if d.value)


def lattice_beats_tree(t: Table) -> Finding:
    gains = (interval(cell(t, row, "lattice"), cell(t, row, "j48")) for row in t)
    return share((above(gain, 0) for gain in gains), 1, "signatures")


def more_is_better(t: Table) -> Finding:
    if len(t) < 2:
        raise NotMeasured("second size")
    first, *_, last = t
    return above(interval(t[last]["rate"], t[first]["rate"]), 0, f"from {first} a class to {last}")


def falls_at_last(t: Table) -> Finding:
    """Any smaller size may be the peak, so the intervals are widened for their number."""
    if len(t) < 2:
        raise NotMeasured("second size")
    *smaller, last = (t[size]["rate"] for size in t)
    losses = (interval(rate, last, 1 - 0.05 / len(smaller)) for rate in smaller)
    return share((above(loss, 0) for loss in losses), 1 / len(smaller), "smaller sizes")


def bears_noise(t: Table) -> Finding:
    losses = (interval(cell(t, "1", "plain"), cell(t, level, "plain")) for level in list(t)[1:])
    what = f"degradations (a loss of under {ROBUST} points from the mildest)"
    return share((below(loss, ROBUST) for loss in losses), 1, what)


def bears_occlusion(t: Table) -> Finding:
    loss = interval(cell(t, "lattice", "plain"), cell(t, "lattice", "occluded 30"))
    return below(loss, ROBUST, f"lost with 30% of the ink; under {ROBUST} is robust")


ALONE = ("tesseract_page", "tesseract_sparse")
CLAIMS = {
    "Con-Text": [
        Claim(
            "Removing the background raises the character rate",
            "scenes",
            "readers",
            partial(reads_more, ALONE),
        ),
        Claim(
            "Learnt seeds beat reference [5]",
            "scenes",
            "readers",
            partial(reads_more, ("border_seeds",)),
        ),
        Claim(
            "63% of the characters are read",
            "scenes",
            "readers",
            partial(reaches, "proposed", "character rate", 63),
            "ICDAR03",
        ),
        Claim(
            "87% of the background goes, and the text stays",
            "scenes",
            "background",
            removes_background,
            "ICDAR03",
        ),
        Claim("Colour, curvature and objectness are each of value", "scenes", "cues", cues_help),
        Claim("100 trees are enough", "scenes", "cues", trees_suffice),
        Claim(
            "Fusing text beats visual words alone",
            "photos",
            "photo_map",
            partial(fusion_gains, 0, "mAP"),
        ),
        Claim(
            "It does so by 6 points of mAP",
            "photos",
            "photo_map",
            partial(fusion_gains, 6, "mAP"),
            "Con-Text",
        ),
        Claim(
            "Text alone reaches 15.6 mAP",
            "photos",
            "photo_map",
            partial(reaches, "mAP", "text", 15.6),
            "Con-Text",
        ),
        Claim("Text improves two classes in three", "photos", "photo_classes", most_classes_gain),
        Claim(
            "Where text passes 10 AP, fusing always helps",
            "photos",
            "photo_classes",
            good_text_always_helps,
        ),
        Claim(
            "Text beats visual words for five classes",
            "photos",
            "photo_classes",
            text_wins,
            "Con-Text",
        ),
        Claim(
            "8 to 30% of a class's images have text",
            "photos",
            "photo_text",
            few_have_text,
            "Con-Text",
        ),
    ],
    "Galois lattice": [
        Claim(
            "94.4% of the symbols are recognised",
            "symbols",
            "dictionary_sizes",
            partial(reaches, "9 classes, 300 words", "rate", 94.4),
            "GREC2003",
        ),
        Claim("Words beat intervals", "symbols", "discretisations", words_beat_intervals),
        Claim(
            "The lattice beats naive Bayes and the trees",
            "symbols",
            "discretisations",
            partial(best_row, "lattice", "continuous"),
        ),
        Claim(
            "Words give a smaller lattice",
            "symbols",
            "lattice_growth",
            partial(words_cost_less, "concepts"),
        ),
        Claim("Words take less time", "symbols", "timing_lattices", partial(words_cost_less, "s")),
        Claim(
            "Words give better precision and recall",
            "symbols",
            "lattices",
            partial(best_row, "with words", "mAP"),
        ),
        Claim(
            "The bag of SURF beats the other signatures",
            "symbols",
            "signatures",
            partial(best_row, "surf", "lattice"),
        ),
        Claim(
            "The lattice beats a tree on every signature",
            "symbols",
            "signatures",
            lattice_beats_tree,
        ),
        Claim("More training symbols raise the rate", "symbols", "training_sizes", more_is_better),
        Claim(
            "Past some number of them, the rate falls", "symbols", "training_sizes", falls_at_last
        ),
        Claim(
            "Harris points beat random ones",
            "symbols",
            "detectors",
            partial(best_row, "Harris", "rate"),
        ),
        Claim("The method is robust to noise", "symbols", "symbol_degradations", bears_noise),
        Claim("The method is robust to occlusion", "symbols", "symbol_rates", bears_occlusion),
    ],
}


def verdicts(paper: str, results: Results) -> Iterator[Verdict]:
    """On the claims whose tables the run has."""
    for claim in (claim for claim in CLAIMS[paper] if results.table(claim.table)):
        data = results.label(claim.slot)
        try:
            verdict, evidence, margin = claim.test(results.table(claim.table))
        except NotMeasured as missing:
            yield Verdict(claim, UNTESTABLE, f"this run has no {missing}", data)
            continue
        if results.is_demo(claim.slot):
            yield Verdict(claim, UNTESTABLE, f"on demo data it is {verdict}: {evidence}", data)
        elif not results.dataset(claim.slot).startswith(claim.needs):
            yield Verdict(claim, UNTESTABLE, f"it is about {claim.needs}; here: {evidence}", data)
        else:
            verdict += " (stand-in)" if results.stands_in(claim.slot) else ""
            yield Verdict(claim, verdict, evidence, data, margin)
