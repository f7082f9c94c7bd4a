"""Squares to train the word head on: bent and turned photographs, with more words painted in."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import cv2
import matplotlib
import numpy as np
from PIL import Image, ImageDraw, ImageFont
from wordfreq import top_n_list

from signsym.base import Array
from signsym.datasets.scenes import Scene, read_scenes
from signsym.io.images import load_image, resize
from signsym.text.ppocr.ribbons import Ribbon
from signsym.text.words import Word

SIDE = 384
MARKS = "&%$+"
CORE, WORD, IGNORED = range(3)  # the channels of a label
FONTS = sorted(
    file
    for pattern in ("DejaVu*[!y].ttf", "STIXGeneral*", "cm[bst][st1]*0.ttf")
    for file in Path(matplotlib.get_data_path(), "fonts", "ttf").glob(pattern)
)


def photographs(folder: Path) -> list[tuple[Array, Scene]]:
    """A folder's training scenes, without any that the test split has too."""
    files = [((folder / scene.key).read_bytes(), scene) for scene in read_scenes(folder)]
    tested = {file for file, scene in files if scene.split == "test"}
    return [
        (load_image(file), scene) for file, scene in files if scene.words and file not in tested
    ]


def square(image: Array, scene: Scene, rng: np.random.Generator) -> tuple[Array, Array]:
    """A view around one of a photograph's words, and its label."""
    word = scene.words[rng.integers(len(scene.words))]
    height = max(_ribbon(word).height, 4)
    zoom = np.clip(_between(rng, 12, 120) / height, 0.1, 2.5)
    shrink = min(zoom, 1)
    image = resize(image, round(shrink * max(image.shape)))
    words, illegible = ([w.scaled(shrink) for w in ws] for ws in (scene.words, scene.illegible))
    grid = _warp(shrink * word.outline.mean(axis=0), zoom / shrink, zoom * height, rng)
    label = _moved(_label(image.shape, words, illegible), grid)
    view = cv2.remap(image, grid, None, cv2.INTER_LINEAR, borderValue=cv2.mean(image))
    for _ in range(rng.choice([0, 1, 3, 5])):
        _paint_sign(view, label, rng)
    return _worn(view, rng), label


def lone_sign(rng: np.random.Generator) -> tuple[Array, Scene]:
    """A plain sign with a short number or one capital. The data sets seldom annotate those."""
    text = rng.choice([str(rng.integers(10)), str(rng.integers(100)), chr(rng.integers(65, 91))])
    font = ImageFont.truetype(FONTS[rng.integers(len(FONTS))], _between(rng, 30, 300))
    page = Image.new("RGB", (SIDE, SIDE), tuple(rng.integers(150, 256, 3)))
    draw, middle = ImageDraw.Draw(page), (SIDE / 2, SIDE / 2)
    draw.text(middle, text, tuple(rng.integers(0, 90, 3)), font, "mm")
    box = np.add(draw.textbbox(middle, text, font, "mm"), font.size / 12 * np.array([-1, -1, 1, 1]))
    return _worn(np.asarray(page), rng), Scene("", "train", [Word(str(text), tuple(box))], [])


def _ribbon(word: Word) -> Ribbon:
    top, bottom = np.array_split(word.outline, 2)
    top, bottom = top[: len(bottom)], bottom[::-1]
    return Ribbon((top + bottom) / 2, (bottom - top) / 2)


def _label(shape: Sequence[int], words: Sequence[Word], illegible: Sequence[Word]) -> Array:
    """A word's core leaves a margin all round, of a quarter of its shorter side."""
    label = np.zeros((*shape[:2], 3), np.uint8)
    cores = []
    for ribbon in map(_ribbon, words):
        if ribbon.length and ribbon.height:
            margin = min(ribbon.length / ribbon.height, 1) / 4
            cores.append(ribbon.padded(-margin, -margin))
    for colour, shapes in (((0, 0, 255), illegible), ((0, 255, 0), words), ((255, 255, 0), cores)):
        for each in shapes:
            cv2.fillPoly(label, [np.int32(16 * (each.outline - 0.5))], colour, cv2.LINE_8, 4)
    return label


def _warp(centre: Array, zoom: float, height: float, rng: np.random.Generator) -> Array:
    """Where each pixel of the square comes from. `height` is the text's, in the square."""
    y, x = np.mgrid[:SIDE, :SIDE].astype(np.float32) - rng.uniform(0.2, 0.8, (2, 1, 1)) * SIDE
    turn = np.radians(rng.uniform(-1, 1) * rng.choice([5, 20, 55, 180], p=[0.35, 0.3, 0.23, 0.12]))
    x, y = x * np.cos(turn) + y * np.sin(turn), y * np.cos(turn) - x * np.sin(turn)
    if rng.random() < 0.5:
        radius, side = height * _between(rng, 1.7, 12), rng.choice([-1, 1])
        inward = radius - side * y
        x, y = radius * np.arctan2(x, inward), side * (radius - np.hypot(x, inward))
    x = x * _between(rng, 0.75, 1.8) + y * rng.normal(0, 0.15)
    return (np.dstack([x, y]) / zoom + centre).astype(np.float32)


def _paint_sign(view: Array, label: Array, rng: np.random.Generator) -> None:
    """Paint a few lines, where they cover no other text."""
    ink, words = _lettering(rng)
    height = _between(rng, 12, 70)
    shrink = min(height / 40, 1)
    ink = resize(ink, round(shrink * max(ink.shape)))
    grid = _warp(np.array(ink.shape[::-1]) / 2, height / 40 / shrink, 1.5 * height, rng)
    own = _moved(_label(ink.shape, [word.scaled(shrink) for word in words], []), grid)
    board = _moved(np.ones(ink.shape, np.float32), grid)
    if label[board > 0].any():
        return
    paper, colour = rng.uniform(0, 255, (2, 3))
    if abs(paper - colour).mean() < 60:
        colour = (colour + 128) % 256
    cover = board * rng.choice([0, 0.7, 1, 1])
    for alpha, paint in ((cover, paper), (_moved(ink, grid) / 255, colour)):
        on = alpha > 0
        view[on] = view[on] + alpha[on, None] * (paint - view[on])
    label |= own


def _lettering(rng: np.random.Generator) -> tuple[Array, list[Word]]:
    """White on black, about 40 pixels high. Some signs are one word of stacked letters."""
    font = ImageFont.truetype(FONTS[rng.integers(len(FONTS))], 48)
    case = [str.upper, str.upper, str.title, str.lower][rng.integers(4)]
    spacing, weight = rng.choice([0, 0, 3, 8, 16]), int(rng.choice([0, 0, 1, 2]))
    gap, stacked = rng.uniform(12, 36) + 2 * spacing, rng.random() < 0.1
    border = int(rng.uniform(5, 50))  # on a badge, the rim runs close to the letters
    page = Image.new("L", (2400, 900))
    draw, words, common = ImageDraw.Draw(page), [], top_n_list("en", 5000)
    y, leading = 60.0, rng.uniform(46, 70)
    for _ in range(1 if stacked else rng.integers(1, 4)):
        x = 60.0
        for _ in range(1 if stacked else rng.integers(1, 5)):
            choices = (
                common[rng.integers(5000)][:12],
                str(int(_between(rng, 1, 3000))),
                MARKS[rng.integers(len(MARKS))],
            )
            text = choices[rng.choice(3, p=[0.87, 0.1, 0.03])]
            boxes = []
            for letter in text.upper() if stacked else case(text):
                style: dict[str, Any] = {
                    "font": font,
                    "stroke_width": weight,
                    "anchor": "ma" if stacked else "la",
                }
                draw.text((x, y), letter, 255, **style)
                boxes.append(draw.textbbox((x, y), letter, **style))
                x, y = (x, y + leading) if stacked else (x + font.getlength(letter) + spacing, y)
            corners = np.reshape(boxes, (-1, 2))
            words.append(Word(text, (*corners.min(axis=0) - 3, *corners.max(axis=0) + 3)))
            x += gap
        y += leading
    corners = np.vstack([word.outline for word in words]).astype(int)
    start, end = corners.min(axis=0) - border, corners.max(axis=0) + border
    if rng.random() < 0.3:
        draw.rectangle((*start, *end), outline=255, width=4)
    ink = np.asarray(page.crop((*start, *end)))
    return ink, [Word.within(word.text, word.outline - start) for word in words]


def _worn(view: Array, rng: np.random.Generator) -> Array:
    """Blurred, dim and noisy, as in a street."""
    pixels = cv2.GaussianBlur(view, (0, 0), _between(rng, 0.3, 1.5)).astype(np.float32)
    if rng.random() < 0.3:
        pixels = 255 - pixels[..., rng.permutation(3)]
    contrast = min(1, rng.uniform(0.3, 1.6))
    pixels = contrast * pixels + rng.uniform(0, 255 * (1 - contrast))
    pixels += rng.uniform(0, 4) * rng.standard_normal((SIDE, SIDE, 1), np.float32)
    return pixels.clip(0, 255).astype(np.uint8)


def _moved(layer: Array, grid: Array) -> Array:
    return cv2.remap(layer, grid, None, cv2.INTER_LINEAR)


def _between(rng: np.random.Generator, low: float, high: float) -> float:
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))
