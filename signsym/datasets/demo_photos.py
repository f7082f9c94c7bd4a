"""The demo's photographs: signs in ICDAR03's layout, and shop fronts in Con-Text's."""

import re
import xml.etree.ElementTree as ET
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np

from signsym.datasets.painting import clutter, colour, paint_sign, photograph, texture
from signsym.datasets.photos import CONTEXT_CLASSES, Photo
from signsym.datasets.scenes import SPLITS
from signsym.io.files import write_whole
from signsym.io.images import encode
from signsym.runtime.parallel import each
from signsym.text.words import Word

WORDS = (
    "open closed exit entrance parking private road street market station garden library danger "
    "welcome office north south bridge museum tickets sale fresh daily hotel centre school please "
    "keep clear fire door way out 24 108 1974 B12 no entry harbour avenue campus visitors only"
).split()
OWNERS = (
    "Ashby Blake Corner Delta Elm Family Golden Hill Ivy Jubilee King Lucky Main Oak Park Royal "
    "Star Town"
).split()


def write_scenes(folder: Path, count: int, seed: int) -> None:
    """`count` scenes in each split, and the training ones' text pixels in a folder beside it."""
    for number, split in enumerate(SPLITS.values()):
        listing = ET.Element("tagset")
        for i, (photo, mask, words) in enumerate(
            each(paint_scene, [(seed, number, i) for i in range(count)], "scenes")
        ):
            write_whole(folder / split / f"signs/{i:04}.jpg", photo)
            if split == SPLITS["train"]:
                write_whole(Path(f"{folder}-masks", split, f"signs/{i:04}.png"), mask)
            image = ET.SubElement(listing, "image")
            ET.SubElement(image, "imageName").text = f"signs/{i:04}.jpg"
            boxes = ET.SubElement(image, "taggedRectangles")
            for text, (x0, y0, x1, y1), *_ in words:
                box = ET.SubElement(
                    boxes,
                    "taggedRectangle",
                    x=str(x0),
                    y=str(y0),
                    width=str(x1 - x0),
                    height=str(y1 - y0),
                )
                ET.SubElement(box, "tag").text = text
        write_whole(folder / split / "words.xml", ET.tostring(listing, "ISO-8859-1"))


def paint_scene(seed: tuple[int, ...]) -> tuple[bytes, bytes, list[Word]]:
    """A JPEG, a PNG of its text pixels, and its words."""
    rng = np.random.default_rng(seed)
    image, signs = clutter(rng, 640, 480), []
    for band in rng.permutation(3)[: rng.integers(1, 4)]:
        case = (str.upper, str.title, str.lower)[rng.integers(3)]
        text = [case(word) for word in rng.choice(WORDS, rng.integers(1, 4)).tolist()]
        signs.append(
            paint_sign(
                image, rng, text, (160 * band + 25, 160 * band + 140), int(14 * 6 ** rng.random())
            )
        )
    strokes = np.any([sign.strokes for sign in signs], axis=0)
    return (
        encode(photograph(image, rng), ".jpg"),
        encode(strokes),
        [word for sign in signs for word in sign.words],
    )


def write_shops(folder: Path, classes: int, count: int, seed: int) -> None:
    """`count` shop fronts of each class, in three folds."""
    shops = {}
    for c, i in np.ndindex(classes, count):
        key = f"shop{c:02}_{i}"
        roles = tuple("test" if i % 3 == fold else "train" for fold in range(3))
        shops[c, i] = Photo(key, folder / "JPEGImages" / f"{key}.jpg", (CONTEXT_CLASSES[c],), roles)
    painted = each(partial(paint_shop, seed=seed), shops, "shops")
    for shop, file in zip(shops.values(), painted, strict=True):
        write_whole(shop.path, file)
    write_lists(folder, list(shops.values()))


def write_lists(folder: Path, photos: list[Photo]) -> None:
    """Con-Text's list of the training and of the test images, for each fold and class."""
    labels = {label for photo in photos for label in photo.labels}
    for fold, label, role in product(range(3), labels, ("train", "test")):
        lines = [
            f"{photo.key}\t{1 if label in photo.labels else -1}\n"
            for photo in photos
            if photo.roles[fold] == role
        ]
        name = f"{CONTEXT_CLASSES.index(label) + 1}_{role}.txt"
        write_whole(folder / "ImageSets" / str(fold) / name, "".join(lines))


def paint_shop(shop: tuple[int, int], seed: int, width: int = 320) -> bytes:
    """A JPEG of a shop front. Its class sets its look, loosely; two in three have a sign."""
    kind, number = shop
    rng = np.random.default_rng((seed, 2, kind, number))
    style = np.random.default_rng(kind)
    height = width * 3 // 4
    image = clutter(rng, width, height, 6)
    for _ in range(4):
        (x, y) = style.uniform(0, 0.7, 2)
        pattern = int(style.integers(1, 5))
        pitch = style.uniform(5, 20)
        x, y = ((np.array([x, y]) + rng.normal(0, 0.06, 2)) * (width, height)).astype(int).tolist()
        if rng.random() < 0.8:
            texture(
                image,
                rng,
                (x, y, x + width // 3, y + height // 3),
                pattern,
                round(pitch * rng.uniform(0.9, 1.1)),
                colour(rng),
            )
    if rng.random() < 2 / 3:
        trade = re.findall("[A-Z][a-z]+", CONTEXT_CLASSES[kind]) if rng.random() < 0.8 else []
        text = [word.upper() if number % 2 else word for word in (str(rng.choice(OWNERS)), *trade)]
        paint_sign(
            image, rng, text, (height // 12, height // 2), int(rng.uniform(0.05, 0.1) * width)
        )
    return encode(photograph(image, rng), ".jpg")
