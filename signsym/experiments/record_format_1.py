"""Records of format 1, in which rows had other names and one study held two methods."""

from typing import Any

from signsym.config.params import migrate

NAMES = {
    "Tesseract alone, psm 3": "tesseract_page",
    "Tesseract alone, psm 11": "tesseract_sparse",
    "Naive Bayes": "naive_bayes",
    "BFTree": "bftree",
    "J48": "j48",
    "NBTree": "nbtree",
    "Galois lattice": "lattice",
    "k-means": "centroid",
    "decision tree": "j48",
    "SIFT": "sift",
    "bag of SURF": "surf",
    "Radon": "radon",
    "Fourier": "fourier",
    "Zernike": "zernike",
    "nearest neighbour": "neighbour",
    "SVM, same words": "svm",
    "HOG + SVM": "svm on hog",
}
RENAMED = ("readers", "discretisations", "signatures", "symbol_rates")


def migrated(stored: dict[str, Any]) -> dict[str, Any]:
    """Every number stays. Those that today's studies have take today's names."""
    numbers = dict(stored["numbers"])
    for table in (table for table in RENAMED if table in numbers):
        numbers[table] = {
            NAMES.get(row, row): {NAMES.get(column, column): v for column, v in cells.items()}
            for row, cells in numbers[table].items()
        }
    if "photo_map" in numbers:
        numbers["photo_map"] = {
            k.replace("default", "mAP"): v for k, v in numbers["photo_map"].items()
        }
    sections: dict[str, Any] = {}
    for key, value in stored["params"].items():
        section, _, name = key.partition(".")
        sections.setdefault(section, {})[name] = value
    params = {f"{s}.{k}": v for s, values in migrate(sections).items() for k, v in values.items()}
    stages = [stage for stage in stored["stages"] if not stage.startswith("recipe_")]
    return stored | {"numbers": numbers, "params": params, "stages": stages}
