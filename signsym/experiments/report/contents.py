"""The report's tables and figures, in the papers' order."""

from typing import Literal, NamedTuple

Chart = Literal["", "lines", "log lines", "bars", "trade-off", "matrix"]


class Item(NamedTuple):
    name: str  # of a table, or of an image
    title: str
    slot: str  # the data it is measured on
    note: str = ""
    chart: Chart = ""
    axis: str = "recognition rate (%)"  # what the chart measures


HELD_OUT = "Training images, each scored by a forest that did not train on it."
SUBSET = "On the first `symbol_study.classes` classes. Mean ± deviation over seeded splits."
FIG_5 = (
    "Average precision in percent, mean ± deviation over the folds. p is a two-sided paired "
    "t-test of fused against visual over the folds, uncorrected."
)

CON_TEXT = [
    Item(
        "readers",
        "Table 2: character recognition",
        "scenes",
        "Test images; percent, with 95% bootstrap intervals over images. Tesseract replaces "
        "the paper's ABBYY FineReader. Reference [5] is our reading of it, given to OCR as "
        "whole pages like the literal row.",
    ),
    Item(
        "background",
        "Section 4.1: background removed, text pixels kept",
        "scenes",
        "Percent of pixels, on the very mask that OCR is given. Background is what lies "
        "outside the word boxes. The held-out rows use the training images that have "
        "text-pixel masks (for ICDAR03, those of ICDAR 2013, by Karatzas et al.).",
    ),
    Item(
        "background_curve",
        "Section 4.1: the two against each other, by seed threshold",
        "scenes",
        HELD_OUT,
        "trade-off",
    ),
    Item(
        "cues",
        "Table 1: each cue left out",
        "scenes",
        "Percent. The out-of-bag error is on training pixels, the rest on test images, with "
        "the default method.",
    ),
    Item(
        "out_of_bag",
        "Section 3.1.3: the out-of-bag curve",
        "scenes",
        "Pixels of one image fall in and out of the bag, so this error is lower than on new "
        "images.",
        "lines",
        "error (%)",
    ),
    Item(
        "timing_text",
        "Section 4.1: time of each step",
        "scenes",
        "Milliseconds on one core. Our reconstruction covers every channel and polarity. "
        "The paper's are from a machine of 2013.",
    ),
    Item("gallery_seeds", "Fig. 2: seeds, background and residual", "scenes"),
    Item("gallery_cues", "Fig. 3: the cues", "scenes"),
    Item("gallery_results", "Fig. 4: words read, and the background removed", "scenes"),
    Item(
        "photo_map",
        "Fig. 5: mean average precision",
        "photos",
        "Percent, mean ± deviation over the folds. The paper's values are on the Con-Text "
        "photographs.",
    ),
    Item("photo_classes", "Fig. 5: by class", "photos", FIG_5, "bars", "average precision (%)"),
    Item("photo_classes_literal", "Fig. 5: by class, literal", "photos", FIG_5),
    Item("gallery_ranks", "Fig. 6: each method's first ranks", "photos"),
    Item(
        "text_choices", "Not in the paper: what each choice in reading is worth", "scenes", HELD_OUT
    ),
    Item(
        "photo_choices",
        "Not in the paper: what each choice in fusing is worth",
        "photos",
        "mAP, mean ± deviation over the folds.",
    ),
    Item(
        "missed_words",
        "Not in the paper: missed words by kind",
        "scenes",
        HELD_OUT
        + (
            " A word is missed with half its characters or more. Kinds are assigned by program, "
            "and overlap."
        ),
    ),
    Item(
        "false_text",
        "Not in the paper: text read where none is annotated",
        "scenes",
        "The largest strip above or below the words of each test image, enlarged to working "
        "size. A strip may hold text that nobody annotated.",
    ),
]
GALOIS = [
    Item(
        "symbol_rates",
        "Recognition rate",
        "symbols",
        "Percent on all classes, mean ± deviation over seeded splits. Turned is at any "
        "angle and 0.4 to 1 times the size; occluded has that percentage of the ink wiped "
        "out. The paper's rate is on up to 10 classes of GREC2003.",
    ),
    Item("worked_example", "Table I: the worked example", ""),
    Item("figure_worked_example", "Fig. 3: its lattice", ""),
    Item(
        "lattice_size",
        "Section II.C: the lattices' sizes",
        "symbols",
        "A minimum support above 0 means that the whole lattice passed "
        "`symbol_study.max_concepts`.",
    ),
    Item("figure_hasse", "Section II.C: the top of the training symbols' Hasse diagram", "symbols"),
    Item("gallery_degradations", "Fig. 4: samples", "symbols"),
    Item(
        "discretisations",
        "Table II: classifiers by discretisation",
        "symbols",
        SUBSET + " The trees are scikit-learn's nearest matches to Weka's.",
    ),
    Item(
        "lattices",
        "Table III: the lattice with and without the bag of words",
        "symbols",
        SUBSET
        + (
            " Without words, the attributes are entropy intervals of the Radon, Fourier and "
            "Zernike signatures. A minimum support above 0 marks a lattice cut at the limit."
        ),
    ),
    Item(
        "lattice_growth",
        "Fig. 5: concepts against attributes",
        "symbols",
        SUBSET + " Counts near `symbol_study.max_concepts` were cut there.",
        "log lines",
        "concepts",
    ),
    Item(
        "timing_lattices",
        "Table III and Fig. 6: time against attributes",
        "symbols",
        "Seconds to make the attributes, enumerate the concepts and classify.",
        "log lines",
        "seconds",
    ),
    Item(
        "precision_recall",
        "Fig. 7: precision and recall",
        "symbols",
        SUBSET + " Pooled over classes. A walk gives few distinct scores, so its curve is a step.",
        "lines",
        "precision (%)",
    ),
    Item(
        "signatures",
        "Table IV: signatures by classifier",
        "symbols",
        SUBSET + " k-means is the nearest class mean. SIFT is a bag of words at SURF's points.",
    ),
    Item("training_sizes", "Fig. 8: rate against training symbols", "symbols", SUBSET, "lines"),
    Item(
        "dictionary_sizes",
        "Table V: classes and dictionary size",
        "symbols",
        "Mean ± deviation over seeded splits.",
    ),
    Item(
        "dictionary_grid",
        "Table V: the full grid",
        "symbols",
        "Mean ± deviation over seeded splits.",
    ),
    Item(
        "detectors",
        "Table VI: Harris against random points",
        "symbols",
        SUBSET + " Some symbols have fewer than 175 points with a Harris response.",
    ),
    Item("timing_detectors", "Table VI: time", "symbols", "Points and descriptors, on one core."),
    Item(
        "symbol_decisions",
        "Section II.C: grouping, weights and the rule of decision",
        "symbols",
        SUBSET,
    ),
    Item(
        "symbol_choices",
        "Not in the paper: what each choice in describing is worth",
        "symbols",
        SUBSET + " On the turned samples, where there are any.",
    ),
    Item(
        "symbol_degradations",
        "Not in the paper: rate by degradation",
        "symbols",
        "Our nine settings of Kanungo's model; GREC2003's are not published.",
        "lines",
    ),
    Item(
        "symbol_confusion",
        "Not in the paper: confusion matrix",
        "symbols",
        "Percent of each true class, over the plain and the turned test samples.",
        "matrix",
    ),
]
BEYOND = [
    Item(
        "recipe",
        "From the papers' recipe to this run's, a component at a time",
        "",
        "Each row adds to the one above, and names its data and measure. Times are on one "
        "core; those of symbols leave out the clean-up, which is the same in every row. "
        "DINOv2 has seen ImageNet, from which Con-Text's photographs are drawn.",
    ),
]
PAPERS = {"Con-Text": CON_TEXT, "Galois lattice": GALOIS, "Beyond the papers": BEYOND}
