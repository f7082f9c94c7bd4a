"""What OCR is given: residuals as pages, black on white."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from signsym.base import Array
from signsym.config.text import LineSettings
from signsym.text import groups, lines
from signsym.text.arcs import as_rows
from signsym.text.letters import AREA, X0, X1, Y0, Y1
from signsym.text.lines import Line, find_lines, log_odds
from signsym.text.links import centres
from signsym.text.reconstruction import reconstruct
from signsym.text.views import View
from signsym.text.words import Word

CUES = (*groups.CUES, *lines.CUES, "mid tones", "ink outside", "odd crossings", "odd direction")
HEIGHT, MARGIN = 40, 12  # of a line on its page, and of the paper above and below
FAINT, SOLID = 0.1, 0.9  # the shares of a letter's peak that become white and black
SHEARS = (0, -0.12, 0.12, -0.24, 0.24, -0.36, 0.36, -0.5, 0.5)


class Page(NamedTuple):
    """One straightened line, or a whole residual."""

    pixels: Array
    edges: Array  # (2, width + 1): the top and bottom of each column in the photograph, as x + iy
    log_odds: float = 0  # that it is text
    letters: int = 0
    stacked: bool = False

    def place(self, word: Word) -> Word:
        """A word of this page, in the photograph's coordinates."""
        if not self.letters:
            return word.scaled(abs(self.edges[0, 1] - self.edges[0, 0]))
        # Tesseract's own top and bottom are unreliable.
        x0, x1 = np.clip([round(word.box[0]), round(word.box[2])], 0, self.pixels.shape[1])
        across = self.edges[1] - self.edges[0]
        turn = abs(np.angle(across[x0 + 1 : x1 + 1] / across[x0:x1]).sum())
        top, bottom = self.edges[:, np.linspace(x0, x1, 2 + int(turn / 0.25)).astype(int)]
        corners = np.concatenate([top, bottom[::-1]])
        return Word.within(word.text, as_rows(np.roll(corners, self.stacked)), word.confidence)

    @property
    def steep(self) -> bool:
        """Whether it runs so nearly up or down that either side may be its top."""
        run = self.edges[0, -1] - self.edges[0, 0]
        return abs(run.imag) > 2 * abs(run.real)

    def upside_down(self) -> "Page":
        return self._replace(pixels=self.pixels[::-1, ::-1], edges=self.edges[::-1, ::-1])


class Ink(NamedTuple):
    """A line's strokes, bright on black, and the corner of its view at which they lie."""

    pixels: Array
    x: int
    y: int


def make_pages(
    views: Sequence[View], probability: Array, weights: Array, settings: LineSettings
) -> tuple[list[Page], Array]:
    """The pages, and the mask of the first view's pixels that have ink on any of them."""
    residuals, scale = views[0].residuals, views[0].scale
    if not settings.group:
        # Otsu's threshold, which Tesseract would apply anyway.
        inks = [cv2.threshold(residual, 0, 255, cv2.THRESH_OTSU)[1] for residual in residuals]
        edges = scale * (np.arange(inks[0].shape[1] + 1) + np.array([[0], [1j * len(inks[0])]]))
        return [Page(255 - ink, edges) for ink in inks], np.any(inks, axis=0)
    pages, mask = [], np.zeros(residuals[0].shape, bool)
    for line in find_lines(views, probability, weights, settings):
        ink = cut_out(line)
        page = straighten(line, ink)
        odds = float(log_odds(weights[2], page_cues(line, page)))
        if odds > settings.log_odds:
            pages.append((spaced(upright(page)) if settings.tidy else page)._replace(log_odds=odds))
            rows, columns = np.nonzero(ink.pixels)
            shrink = line.view.scale / scale
            rows, columns = (
                ((at + 0.5) * shrink).astype(int) for at in (rows + ink.y, columns + ink.x)
            )
            mask[rows.clip(0, len(mask) - 1), columns.clip(0, len(mask.T) - 1)] = True
    return pages, mask


def page_cues(line: Line, page: Page) -> Array:
    """The line's cues, then CUES."""
    # Print is black or white; foliage and brick are mostly in between.
    inked, ink = page.pixels[page.pixels < 200], page.pixels < 128
    down, across = (np.count_nonzero(np.diff(ink, axis=axis)) + 1 for axis in (0, 1))
    pixels, columns = (int(np.count_nonzero(part)) or 1 for part in (ink, ink.any(axis=0)))
    cues = [
        np.count_nonzero(inked > 40) / max(inked.size, 1),
        1 - np.count_nonzero(ink[MARGIN - 2 : 2 - MARGIN]) / pixels,
        # A column of print crosses about three edges, and as many edges are level as upright.
        np.log(down / 3 / columns) ** 2,
        np.log(down / across) ** 2,
    ]
    return np.concatenate([line.cues, cues])


def cut_out(line: Line) -> Ink:
    """The line's ink, stretched to the full range."""
    residual, letters = line.view.residuals[line.plane], line.letters
    band = line.band(0.4 * line.height + 2, 0.2 * line.height + 2)
    corners = np.concatenate([band, letters[:, [X0, Y0]], letters[:, [X1, Y1]]]).astype(int)
    (x0, y0), (x1, y1) = corners.min(axis=0).clip(0), corners.max(axis=0) + 1
    crop = residual[y0:y1, x0:x1]
    # Once more, what touches the rim is background: the sign itself, and other lines.
    outside = cv2.fillPoly(np.ones_like(crop), [np.int32(band - (x0, y0))], 0)
    outside[[0, -1]] = outside[:, [0, -1]] = 1
    ink = crop - reconstruct(crop * outside, crop)
    # Light falls unevenly along a line, so each letter sets its own black.
    peaks = np.array(
        [
            np.sort(ink[b - y0 : d - y0, a - x0 : c - x0], axis=None, kind="stable")[-1 - n // 4]
            for a, b, c, d, n in letters[:, [X0, Y0, X1, Y1, AREA]]
        ]
    )
    peaks = peaks.clip(max(1, 0.6 * np.median(peaks)), None)
    steep = abs(line.arc.direction.imag) > 0.7
    at = as_rows(centres(letters) - complex(x0, y0))[:, int(steep)]
    order = np.argsort(at, kind="stable")
    black = np.interp(np.arange(ink.shape[1 - steep]), at[order], peaks[order]).astype(np.float32)
    share = ink / (black[:, None] if steep else black)
    return Ink((255 * (share - FAINT) / (SOLID - FAINT)).clip(0, 255).astype(np.uint8), x0, y0)


def straighten(line: Line, ink: Ink) -> Page:
    """The line level and at one height, with stacked letters set side by side."""
    step = line.height / HEIGHT
    pixels, along = _unstack(line, ink) if line.stacked else _unroll(line, ink, step)
    edges = line.arc.to_image(along + 1j * np.array([[line.start.imag], [line.end.imag]]))
    return Page(255 - pixels, edges * line.view.scale, 0, len(line.letters), line.stacked)


def upright(page: Page) -> Page:
    """Undo the lean of italics, or of a sign seen from aside: stems then fall in fewest columns."""
    rows, columns = np.nonzero(page.pixels[::2] < 128)
    if page.letters < 3 or not len(rows):
        return page
    height, width = page.pixels.shape
    sheared = np.rint(columns + np.outer(SHEARS, 2 * rows - height / 2) + height).astype(int)
    peaks = [np.square(np.bincount(moved)).sum() for moved in sheared]
    if max(peaks) < 1.02 * peaks[0]:
        return page
    shear, at = SHEARS[np.argmax(peaks)], np.arange(width + 1)
    matrix = np.array([[1, shear, -shear * height / 2], [0, 1, 0]])
    top, bottom = (
        np.interp(at + side * shear * HEIGHT / 2, at, edge)
        for side, edge in zip((1, -1), page.edges, strict=True)
    )
    pixels = cv2.warpAffine(page.pixels, matrix, (width, height), borderValue=255)
    return page._replace(pixels=pixels, edges=np.array([top, bottom]))


def spaced(page: Page) -> Page:
    """Widen the gaps that stand out, or Tesseract would run short words together."""
    inked = np.flatnonzero((page.pixels[MARGIN:-MARGIN] < 128).any(axis=0))
    gaps = np.diff(inked) - 1
    if np.count_nonzero(gaps) < 3 or page.stacked:
        return page
    wide = gaps > max(0.2 * HEIGHT, 2.4 * np.median(gaps[gaps > 0]))
    copies = np.ones(page.pixels.shape[1] + 1, int)
    copies[(inked[:-1] + gaps // 2)[wide]] += np.maximum(HEIGHT // 2 - gaps[wide], 0)
    return page._replace(
        pixels=page.pixels.repeat(copies[:-1], axis=1), edges=page.edges.repeat(copies, axis=1)
    )


def _unroll(line: Line, ink: Ink, step: float) -> tuple[Array, Array]:
    """The page's ink, and how far along the line each of its columns begins."""
    room = 0.4 * line.height + 2 + MARGIN / 2 * step
    along = np.arange(line.start.real - room, line.end.real + room, step)
    top, bottom = (
        line.arc.to_image(along[:-1] + step / 2 + 1j * end.imag) for end in (line.start, line.end)
    )
    down = (np.arange(-MARGIN, HEIGHT + MARGIN, dtype=np.float32)[:, None] + 0.5) / HEIGHT
    # remap counts from the centres of pixels, boxes from their corners.
    corner = complex(ink.x + 0.5, ink.y + 0.5)
    points = (top - corner).astype(np.complex64) + down * (bottom - top).astype(np.complex64)
    pixels = cv2.blur(ink.pixels, (int(0.7 * step) * 2 + 1,) * 2)
    return cv2.remap(pixels, points[..., None].view(np.float32), None, cv2.INTER_CUBIC), along


def _unstack(line: Line, ink: Ink) -> tuple[Array, Array]:
    boxes = line.letters[:, [X0, Y0, X1, Y1]]
    tops, bottoms = line.arc.from_image(centres(boxes).real + 1j * boxes[:, [Y0, Y1]].T).real
    pitch = np.diff(tops + bottoms, append=(tops + bottoms)[-1])
    scale = HEIGHT / (bottoms - tops).max()
    tiles, along = [np.zeros((HEIGHT, MARGIN), np.uint8)], [np.full(MARGIN + 1, tops[0])]
    for (x0, y0, x1, y1), top, bottom, step in zip(
        boxes - (ink.x, ink.y) * 2, tops, bottoms, pitch, strict=True
    ):
        size = max(1, round((x1 - x0) * scale)), min(HEIGHT, max(1, round((y1 - y0) * scale)))
        tile = cv2.resize(ink.pixels[y0:y1, x0:x1], size, interpolation=cv2.INTER_AREA)
        space = HEIGHT if step > 1.35 * np.median(pitch[:-1]) else HEIGHT // 7
        tiles.append(np.pad(tile, ((HEIGHT - size[1], 0), (0, space))))
        along += [np.linspace(top, bottom, size[0]), np.full(space, bottom)]
    pixels = np.pad(np.hstack(tiles), ((MARGIN, MARGIN), (0, MARGIN)))
    return pixels, np.concatenate([*along, np.full(MARGIN, bottoms[-1])])
