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
    if max(grey.shape) > LARGEST:
        grey = resize(grey, LARGEST)
    elif max(grey.shape) < SIZE // 2:  # an icon's strokes would pass for speckle
        grey = resize(grey, SIZE)
    if np.ptp(grey) < MIN_CONTRAST:
        return np.zeros(grey.shape, bool)
    if np.count_nonzero(cv2.calcHist([grey], [0], None, [256], [0, 256])) > 2:
        ink = _ink_on_uneven_paper(grey)
    else:
        ink = grey == grey.min()
        ink ^= _is_paper(ink)
    return ink & (np.count_nonzero(ink) >= min(30, ink.size / 5000))  # less is dust


def _is_paper(mask: Array) -> bool:
    """Whether a mask is the paper: it covers most of the page, the margin counting extra."""
    margin = np.concatenate([mask[0], mask[-1], mask[:, 0], mask[:, -1]])
    return bool(0.75 * np.count_nonzero(mask) / mask.size + 0.25 * margin.mean() > 0.5)


def _ink_on_uneven_paper(grey: Array) -> Array:
    small = resize(grey, 96)
    # Strokes stand out from the median around them on one side only, whatever the lighting.
    around = cv2.medianBlur(np.pad(small, 30, "symmetric"), 61)[30:-30, 30:-30]
    if ((small.astype(np.float32) - around) ** 3).sum() > 0:
        grey, small = 255 - grey, 255 - small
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


def normalise(ink: Array, clean: bool = True) -> Array:
    """A SIZE x SIZE uint8 image of the symbol, bright on black.

    Cleaning denoises it, centres it, scales it to one radius of gyration and redraws it with
    one pen. Without cleaning, the page is only scaled to fit.
    """
    return normalise_and_map(ink, clean)[0]


def normalise_and_map(ink: Array, clean: bool = True) -> tuple[Array, Array]:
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
    symbol, second = _centre(redrawn)
    return cv2.GaussianBlur(symbol, (0, 0), 1), second @ first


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
