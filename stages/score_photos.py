"""Fig. 5: average precision by class, and its mean, over the folds."""

import warnings
from pathlib import Path

import numpy as np
from scipy.stats import ttest_rel

from signsym.base import Array
from signsym.experiments.tables import summarise, write_table
from signsym.io.packs import Pack, read_json
from signsym.photos.svm import average_precision
from stages.photo_set import PhotoSet


def main(out: Path, ingest_photos: Path, read_photos: Path, classify_photos: Path) -> None:
    photos = PhotoSet(ingest_photos)
    scores = Pack(classify_photos / "scores.zip")
    means = {}
    methods = ("visual", "text", "fused") if photos.has_images else ("text",)
    for level, texts in read_json(read_photos / "texts.json").items():
        ap = {  # method: (folds, classes)
            method: np.array(
                [
                    average_precision(photos.truth[test], scores[f"{fold}/{level}/{method}"])
                    for fold, (_, test) in enumerate(photos.folds)
                ]
            )
            for method in methods
        }
        gains = {"fused - visual": ap["fused"] - ap["visual"]} if photos.has_images else {}
        has_text = np.array([bool(text) for text in texts])
        means[level] = summarise(
            {name: np.nanmean(values, axis=1) for name, values in (ap | gains).items()}
        ) | {"images with text": 100 * has_text.mean()}
        rows = {
            name: summarise({method: values[:, c] for method, values in ap.items()})
            | {"p": p_value(ap["fused"][:, c], ap["visual"][:, c]) if gains else None}
            | {"images with text": 100 * has_text[photos.truth[:, c]].mean()}
            for c, name in enumerate(photos.classes)
        }
        write_table(out, "photo_classes" + "_literal" * (level == "literal"), rows, "class")
    write_table(out, "photo_map", means, "level")


def p_value(fused: Array, visual: Array) -> float:
    """A two-sided paired t-test over the folds. With no difference at all, 1."""
    with warnings.catch_warnings(action="ignore"):
        return float(np.nan_to_num(ttest_rel(fused, visual, nan_policy="omit").pvalue, nan=1))
