"""Letters that stand one above another are detected one by one. Join them into columns."""

from collections.abc import Iterator, Sequence

import numpy as np
import shapely

from signsym.text.ppocr.detection import Region
from signsym.text.ppocr.ribbons import Ribbon


def columns(regions: Sequence[Region]) -> Iterator[Region]:
    """Lines that head down the image: the recogniser knows upright letters in those."""
    letters = [
        r for r in regions if r.ribbon.heading[0] < 0.6 or r.ribbon.length < 1.5 * r.ribbon.height
    ]
    if len(letters) < 2:
        return
    low, high = (
        np.array([end(r.ribbon.outline, axis=0) for r in letters]) for end in (np.min, np.max)
    )
    centres, sizes = (low + high) / 2, high - low
    # Thin stalks, which touch those of the letters straight above and below.
    reach = sizes[:, :1] * [0.15, 0.6] + sizes * [0, 0.5]
    stalks = shapely.box(*(centres - reach).T, *(centres + reach).T)
    for column in shapely.get_parts(shapely.union_all(stalks)):
        own = np.flatnonzero(shapely.intersects(column, stalks))
        x, width = np.median(centres[own, 0]), np.percentile(sizes[own, 0], 75)
        top, bottom = low[own, 1].min(), high[own, 1].max()
        if bottom - top > max(2.5 * width, 1.2 * sizes[own, 1].max()):
            ribbon = Ribbon(np.array([[x, top], [x, bottom]]), np.array([[-width / 2, 0]] * 2))
            yield Region(ribbon, float(np.mean([letters[i].score for i in own])), False)
