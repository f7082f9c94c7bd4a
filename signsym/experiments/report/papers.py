"""The papers' own numbers, under the rows and columns of our tables."""

from collections.abc import Mapping, Sequence

Values = dict[str, dict[str, float]]

# Con-Text's Fig. 5, read from the figure's coordinates: visual, text, fused.
FIG_5 = {
    "Bakery": (37.0, 9.2, 37.8),
    "Barber": (50.0, 18.4, 55.1),
    "Bistro": (10.3, 1.2, 8.9),
    "Bookstore": (56.2, 14.4, 59.9),
    "Cafe": (8.2, 10.6, 16.1),
    "ComputerStore": (35.3, 2.9, 33.8),
    "CountryStore": (29.8, 15.6, 35.1),
    "Diner": (38.3, 13.2, 43.4),
    "DiscountHouse": (0.2, 20.4, 18.6),
    "DryCleaner": (20.7, 42.4, 50.9),
    "Funeral": (36.8, 16.1, 42.9),
    "Hotspot": (68.8, 58.4, 65.6),
    "MassageCenter": (38.0, 1.7, 34.9),
    "MedicalCenter": (48.8, 8.6, 48.4),
    "Motel": (37.7, 30.2, 52.9),
    "PackingStore": (32.0, 16.2, 38.3),
    "PawnShop": (15.5, 37.4, 44.4),
    "PetShop": (47.8, 3.4, 45.1),
    "Pharmacy": (53.8, 16.4, 60.8),
    "Pizzeria": (52.2, 13.9, 55.3),
    "RepairShop": (19.5, 4.6, 17.8),
    "Restaurant": (51.5, 6.6, 51.1),
    "School": (43.7, 11.1, 44.3),
    "SteakHouse": (2.8, 26.4, 28.1),
    "Tavern": (7.8, 4.6, 10.4),
    "TeaHouse": (13.3, 3.9, 12.4),
    "Theatre": (46.8, 13.2, 48.4),
    "Tobacco": (20.2, 14.9, 28.9),
}


def _grid(columns: Sequence[str], rows: Mapping[str, Sequence[float]]) -> Values:
    return {row: dict(zip(columns, values, strict=True)) for row, values in rows.items()}


def _column(name: str, rows: Mapping[str, float]) -> Values:
    return {row: {name: value} for row, value in rows.items()}


METHODS = ("visual", "text", "fused")
PAPER: dict[str, Values] = {
    "readers": _column(
        "character rate",
        {
            "tesseract_page": 37,
            "tesseract_sparse": 37,
            "border_seeds": 62,
            "proposed": 63,
        },
    ),
    "background": _column("background removed", {"test images": 87}),
    "timing_text": _column(
        "ms an image",
        {
            "objectness": 5200,
            "colour boosting": 10,
            "curvature": 10,
            "forest": 10,
            "reconstruction": 12,
        },
    ),
    "photo_map": _grid(METHODS, {"mAP": (32.9, 15.6, 39.0)}),
    "photo_classes": _grid(METHODS, FIG_5),
    "symbol_rates": _column("plain", {"lattice": 94.4}),
    "discretisations": _grid(
        ("continuous", "Bin-log l", "entropy"),
        {
            "naive_bayes": (96.14, 84.29, 98.57),
            "bftree": (95.83, 90, 88.35),
            "j48": (92.86, 84.29, 95.71),
            "nbtree": (92.8, 84.2, 89.57),
            "lattice": (97.08, 91.02, 90),
        },
    ),
    "lattices": _grid(
        ("concepts", "discretisation steps"), {"with words": (3263, 0), "without words": (3701, 63)}
    ),
    "timing_lattices": {"300": {"with words": 142.158, "without words": 229.242}},
    "signatures": _grid(
        ("lattice", "centroid", "j48"),
        {
            "sift": (79.7, 85.8, 70.2),
            "surf": (94.4, 82.9, 87.1),
            "radon": (88.1, 87.6, 75.9),
            "fourier": (87, 75.8, 62),
            "zernike": (59.3, 60.4, 46),
        },
    ),
    "dictionary_sizes": _column(
        "rate",
        {
            "2 classes, 100 words": 87.2,
            "5 classes, 200 words": 88.1,
            "8 classes, 280 words": 93,
            "9 classes, 300 words": 94.4,
            "10 classes, 500 words": 91.3,
        },
    ),
    "detectors": _grid(("rate", "points"), {"Harris": (94.4, 175), "random": (89.9, 175)}),
    "timing_detectors": _column("ms a symbol", {"Harris": 1025, "random": 360}),
}
# The papers' own data.
ORIGINAL = {"scenes": "ICDAR03", "photos": "Con-Text", "symbols": "GREC2003"}
