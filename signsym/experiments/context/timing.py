"""Section 4.1's timings: each step on scenes at working size, on one core."""

from collections.abc import Callable
from functools import partial
from time import perf_counter
from typing import Any

from signsym.experiments.context.scenes import Case
from signsym.text import cues
from signsym.text.background import remove_background
from signsym.text.objectness import objectness
from signsym.text.readers.tesseract import Engine


def time_steps(reader: Engine, cases: list[Case]) -> list[dict[str, float]]:
    """The milliseconds that each step takes for an image."""
    params, seeds, times = reader.params, reader.seeds, {}

    def timed(step: str, function: Callable[..., Any], *columns: list[Any]) -> list[Any]:
        function(*(column[0] for column in columns))  # loads its compiled code
        start = perf_counter()
        results = list(map(function, *columns))
        times[step] = 1000 * (perf_counter() - start) / len(cases)
        return results

    images = [case.image for case in cases]
    timed("objectness", lambda i: objectness(i, seeds.objectness, params.features.windows), images)
    timed("colour boosting", cues.colour_boosting, images)
    timed("curvature", cues.curvature, images)
    features = partial(cues.extract_features, log_odds=seeds.objectness, settings=params.features)
    probabilities = timed(
        "forest", seeds.forest.text_probability, timed("all features", features, images)
    )
    timed(
        "reconstruction",
        partial(remove_background, settings=params.background),
        images,
        probabilities,
    )
    isolated = timed("reconstruction and lines", reader.isolate, images, probabilities)
    timed("OCR", reader.recognise, [[pages for pages, _ in isolated]])
    return [times] * len(cases)
