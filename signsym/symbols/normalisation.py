"""From a drawing as it was scanned or saved to a clean, centred symbol of one size."""

import cv2
import numpy as np
from skimage.morphology import skeletonize

from signsym.base import Array
from signsym.io.images import ImageError, Source, load_image, resize, to_grey

SIZE, RADIUS = 128, 34
MAX_BLUR = 3.0
LARGEST = 1024  # a larger scan is shrunk to this first
MIN_CONTRAST = 24  # grey levels between ink and paper; a page with less is blank


def load_ink(source: Source) -> Array:
    """The ink of an image file, which must have some."""
    ink = find_ink(load_image(source, LARGEST))
    if not ink.any():
        raise ImageError(source, "the image is blank")
    return ink


def find_ink(image: Array) -> Array:
    """The mask of the ink, be it dark on light or light on dark, on paper of any shade."""
    grey = to_grey(image)
    icon = min(grey.shape) < SIZE // 2 and max(grey.shape) < SIZE
    if max(grey.shape) > LARGEST:
        grey = resize(grey, LARGEST)
    elif icon:  # its strokes would pass for speckle
        grey = resize(grey, max(SIZE, 2 * max(grey.shape)))
    if np.ptp(grey) < MIN_CONTRAST:
        return np.zeros(grey.shape, bool)
    dark = grey <= cv2.threshold(grey, 0, 1, cv2.THRESH_BINARY | cv2.THRESH_OTSU)[0]
    # With two clear tones there is no shadow, and a wide dark area is a filled one.
    if icon or grey[~dark].mean() - grey[dark].mean() > 0.8 * np.ptp(grey):
        ink = dark ^ _is_dark_paper(dark)
    elif not (_has_light_strokes(grey) and _is_dark_paper(~(ink := _dark_ink(255 - grey)))):
        ink = _dark_ink(grey)
    # A pixel that touches fewer than two others is dust.
    touching = cv2.boxFilter(ink.view(np.uint8), -1, (3, 3), normalize=False)
    return ink & (touching[ink] > 2).any()


def _is_dark_paper(dark: Array) -> bool:
    """Ink is dark unless the evidence is strong: a filled disc takes 79% of its tight crop."""
    margin = np.concatenate([dark[0], dark[-1], dark[:, 0], dark[:, -1]])
    share = np.count_nonzero(dark) / dark.size
    return bool(share > 0.85 or (share > 0.5 and margin.mean() > 0.75))


def _has_light_strokes(grey: Array) -> bool:
    """Strokes stand out from the median around them on one side only, whatever the lighting."""
    small = resize(grey, 96)
    around = cv2.medianBlur(np.pad(small, 30, "symmetric"), 61)[30:-30, 30:-30]
    return bool(((small.astype(np.float32) - around) ** 3).sum() > 0)


def _dark_ink(grey: Array) -> Array:
    """What is darker than the paper around it, which may be unevenly lit."""
    small = resize(grey, 96)
    # Thin strokes go first, or one along the edge would be padded out into a shadow.
    paper = np.pad(
        cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((15, 15), np.uint8)), 24, "edge"
    )
    paper = cv2.morphologyEx(paper, cv2.MORPH_CLOSE, np.ones((49, 49), np.uint8))[24:-24, 24:-24]
    steepest = cv2.morphologyEx(paper, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)).max()
    if steepest > max(MIN_CONTRAST, 0.6 * np.ptp(small)):
        paper[:] = paper.max()  # no shadow is that deep and sharp: it is a wide area of ink
    depth = cv2.subtract(cv2.resize(paper, grey.shape[::-1]), grey)
    level, _ = cv2.threshold(depth, 0, 1, cv2.THRESH_BINARY | cv2.THRESH_OTSU)
    grain = np.median(np.abs(np.diff(depth[::3].astype(np.int16), 2)))
    return depth > max(level, np.median(depth[::3]) + MIN_CONTRAST / 2 + 3 * grain)


def denoise(ink: Array) -> Array:
    """Smooth as much as the speckle calls for, and keep what stands clear of the noise."""
    pixels, least = ink.view(np.uint8), 0.0
    # Even the thinnest stroke has two neighbours; a speck, or a hole, has fewer.
    alike = cv2.boxFilter(pixels, -1, (3, 3), normalize=False)
    specks = np.count_nonzero((alike <= 2) & ink | (alike >= 8) & ~ink)
    sigma = MAX_BLUR * min(1.0, np.sqrt(10 * specks / max(cv2.countNonZero(pixels), 1)))
    if sigma > 0.8:
        density = cv2.GaussianBlur(pixels.astype(np.float32), (0, 0), sigma)
        sample = density[::4, ::4]
        ground = float(np.quantile(sample, 0.3))
        noise = np.sqrt(ground * (1 - ground) / (4 * np.pi * sigma**2))  # of blurred coin flips
        ground += noise / 2  # from that quantile to the mean
        strokes = sample[sample > ground + 3 * noise]
        rise = np.quantile(strokes, 0.8) - ground if strokes.size else 1
        # A faint stroke is a trail of dots, which a lower cut holds together.
        pixels = (density > ground + max(3 * noise, rise * (0.5 if rise > 0.2 else 0.3))).view(
            np.uint8
        )
        least = 12 * sigma**2 * (noise > 0.01)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(pixels)
    areas = stats[:, cv2.CC_STAT_AREA]
    keep = areas >= max(0.01 * areas[1:].max(initial=0), least)
    keep[0] = False
    return keep.take(labels)


def normalise(ink: Array, clean: bool = True, own_pen: float = 0) -> Array:
    """A SIZE x SIZE uint8 image of the symbol, bright on black.

    Cleaning denoises it, centres it, scales it to one radius of gyration and redraws it with
    one pen, over its own strokes at a brightness of `own_pen`. Without cleaning, the page is
    only scaled to fit.
    """
    return normalise_and_map(ink, clean, own_pen)[0]


def normalise_and_map(ink: Array, clean: bool = True, own_pen: float = 0) -> tuple[Array, Array]:
    """Also the 3 x 3 affine map from the page to the symbol."""
    if not clean:
        small = resize(_bright(ink), SIZE)
        top, left = ((SIZE - n) // 2 for n in small.shape)
        padded = np.pad(
            small, ((top, SIZE - top - len(small)), (left, SIZE - left - small.shape[1]))
        )
        return padded, _affine(SIZE / max(ink.shape), left, top)
    symbol, first = _centre(_bright(denoise(ink)))
    strokes = symbol > 60
    lines = skeletonize(strokes)
    depth = cv2.distanceTransform(strokes.view(np.uint8), cv2.DIST_L2, 5)
    if not lines.any():
        return _bright(lines), first
    # Strokes shrink to their centre lines; what is thicker than they are stays an area.
    redrawn = cv2.dilate(
        _bright(lines | (depth > np.median(depth[lines]))), np.ones((3, 3), np.uint8)
    )
    redrawn, second = _centre(redrawn)
    own = cv2.warpAffine(symbol, second[:2], (SIZE, SIZE))
    both = cv2.addWeighted(redrawn, 1 - own_pen, own, own_pen, 0)
    return cv2.GaussianBlur(both, (0, 0), 1), second @ first


def _bright(mask: Array) -> Array:
    return mask.view(np.uint8) * np.uint8(255)


def _centre(symbol: Array) -> tuple[Array, Array]:
    x, y, width, height = cv2.boundingRect(symbol)
    if not width:
        return np.zeros((SIZE, SIZE), np.uint8), np.eye(3)
    # Cut to the ink and give it a margin, so that where it lay on the page makes no difference.
    margin = max(width, height) // 32 + 2
    symbol = cv2.copyMakeBorder(
        symbol[y : y + height, x : x + width], *[margin] * 4, cv2.BORDER_CONSTANT
    )
    m = cv2.moments(symbol)
    scale = RADIUS / max(np.sqrt((m["mu20"] + m["mu02"]) / m["m00"]), 1)
    if scale < 0.75:
        symbol = cv2.blur(symbol, (int(0.75 / scale) * 2 + 1,) * 2)
        symbol = cv2.convertScaleAbs(symbol, alpha=255 / max(symbol.max(), 1))
    move = _affine(scale, *((SIZE - 1) / 2 - scale * m[axis] / m["m00"] for axis in ("m10", "m01")))
    return cv2.warpAffine(symbol, move[:2], (SIZE, SIZE)), move @ _affine(1, margin - x, margin - y)


def _affine(scale: float, x: float, y: float) -> Array:
    return np.array([[scale, 0, x], [0, scale, y], [0, 0, 1]])
