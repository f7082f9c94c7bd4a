"""What OCR is given: residuals as pages, black on white."""

from typing import NamedTuple

import cv2
import numpy as np

from signsym.base import Array
from signsym.config.text import LineSettings
from signsym.text.lines import Line, find_lines
from signsym.text.reconstruction import reconstruct
from signsym.text.words import Word

HEIGHT, MARGIN = 40, 12  # of a line on its page, and of the paper above and below
FAINT, SOLID = 0.1, 0.9  # the shares of a letter's peak that become white and black
PER_MID_TONE = 10.0  # log odds lost as a page's ink goes from black to all grey


class Page(NamedTuple):
    pixels: Array
    to_image: Array  # the affine map from the page to the photograph
    log_odds: float  # that it is text

    def place(self, word: Word, line: bool) -> Word:
        """A word of this page, in the photograph's coordinates."""
        x0, y0, x1, y1 = word.box
        if line:  # Tesseract's own top and bottom are unreliable
            y0, y1 = MARGIN, MARGIN + HEIGHT
        corners = self.to_image @ [[x0, x1, x1, x0], [y0, y0, y1, y1], [1, 1, 1, 1]]
        return Word.within(word.text, corners.T, word.confidence)


def make_pages(
    residuals: list[Array], probability: Array, weights: Array, settings: LineSettings
) -> tuple[list[Page], Array]:
    """The pages, and the mask of the photograph's pixels that have ink on any of them."""
    if not settings.group:
        # Otsu's threshold, which Tesseract would apply anyway.
        inks = [cv2.threshold(residual, 0, 255, cv2.THRESH_OTSU)[1] for residual in residuals]
        return [Page(255 - ink, np.eye(2, 3), 0.0) for ink in inks], np.any(inks, axis=0)
    pages, mask = [], np.zeros(residuals[0].shape, bool)
    for line in find_lines(residuals, probability, weights, settings):
        ink, x, y = _cut_out(line, residuals[line.plane])
        page = _straighten(line, ink, x, y)
        # Print is black or white; foliage and brick are mostly in between.
        inked = page.pixels[page.pixels < 200]
        log_odds = page.log_odds - PER_MID_TONE * ((inked > 40).sum() / max(inked.size, 1) - 0.55)
        if log_odds > settings.log_odds:
            pages.append(page._replace(log_odds=float(log_odds)))
            mask[y : y + ink.shape[0], x : x + ink.shape[1]] |= ink > 0
    return pages, mask


def _cut_out(line: Line, residual: Array) -> tuple[Array, int, int]:
    """The line's ink, stretched to the full range, and the corner at which it lies."""
    height = line.bottom - line.top
    above, beside = 0.2 * height + 2, 0.4 * height + 2
    x0, y0 = max(0, int(line.box[0] - beside)), max(0, int(line.box[1] - above))
    crop = residual[y0 : int(line.box[3] + above) + 1, x0 : int(line.box[2] + beside) + 1]
    xs, ys = np.arange(crop.shape[1]) + x0, np.arange(crop.shape[0])[:, None] + y0
    across = ys - line.slope * xs
    # Once more, what touches the rim is background: the sign itself, and other lines.
    outside = (across < line.top - above) | (across > line.bottom + above)
    outside[[0, -1]] = outside[:, [0, -1]] = True
    ink = crop - reconstruct(crop * outside, crop)
    # Light falls unevenly along a line, so each letter sets its own black.
    letters = line.letters[np.argsort(line.letters[:, 0] + line.letters[:, 2], kind="stable")]
    peaks = np.array(
        [
            np.sort(ink[b - y0 : d - y0, a - x0 : c - x0], axis=None, kind="stable")[-1 - n // 4]
            for a, b, c, d, n in letters[:, :5]
        ]
    )
    black = np.interp(
        xs, letters[:, [0, 2]].mean(axis=1), peaks.clip(max(1, 0.6 * np.median(peaks)), None)
    )
    gain = (255 / (SOLID - FAINT) / black).astype(np.float32)
    return (
        (ink * gain - np.float32(255 * FAINT / (SOLID - FAINT))).clip(0, 255).astype(np.uint8),
        x0,
        y0,
    )


def _straighten(line: Line, ink: Array, x0: int, y0: int) -> Page:
    cos, sin = np.cos(np.arctan(line.slope)), np.sin(np.arctan(line.slope))
    scale = HEIGHT / ((line.bottom - line.top) * cos)
    size = round(ink.shape[1] / cos * scale) + MARGIN, HEIGHT + 2 * MARGIN
    x = x0 + ink.shape[1] / 2
    centre = np.array([x, line.slope * x + (line.top + line.bottom) / 2])
    turn = np.array([[cos, -sin], [sin, cos]]) / scale
    to_image = np.column_stack([turn, centre - turn @ size / 2])
    if scale < 0.7:
        ink = cv2.blur(ink, (int(0.7 / scale) * 2 + 1,) * 2)
    # warpAffine counts from the centres of pixels, boxes from their corners.
    to_ink = np.column_stack([turn, to_image @ (0.5, 0.5, 1) - (x0 + 0.5, y0 + 0.5)])
    return Page(
        255 - cv2.warpAffine(ink, to_ink, size, flags=cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP),
        to_image,
        line.log_odds,
    )
