"""The demo's photographs: signs in ICDAR 2015's layout, and shop fronts in Con-Text's."""

import re
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np

from signsym.datasets.painting import Pose, clutter, colour, paint_sign, photograph, texture
from signsym.datasets.photos import CONTEXT_CLASSES, Photo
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
    for number, split in enumerate(("train", "test")):
        painted = each(paint_scene, [(seed, number, i) for i in range(count)], "scenes")
        for i, (photo, mask, words) in enumerate(painted):
            name = f"{number * count + i:04}"
            write_whole(folder / split / f"{name}.jpg", photo)
            rows = (",".join([*map(str, word.outline.ravel()), word.text]) for word in words)
            write_whole(folder / split / f"gt_{name}.txt", "".join(f"{row}\n" for row in rows))
            if split == "train":
                write_whole(Path(f"{folder}-masks", split, f"{name}.png"), mask)


def paint_scene(seed: tuple[int, ...]) -> tuple[bytes, bytes, list[Word]]:
    """A JPEG, a PNG of its text pixels, and its words. Every third has turned and curved signs."""
    rng = np.random.default_rng(seed)
    image, signs = clutter(rng, 640, 480), []
    places: list[tuple[tuple[int, int], Pose | None]]
    if seed[-1] % 3 == 2:
        left, right = rng.permutation([165, 475])
        turned = Pose(left, rng.choice([-90, -45, -25, 25, 45, 90, 180]) + rng.normal(0, 3), 0)
        curved = Pose(right, rng.normal(0, 10), rng.choice([-1, 1]) * rng.uniform(0.6, 1.8))
        places = [((170, 310), turned), ((170, 310), curved)]
    else:
        bands = rng.permutation(3)[: rng.integers(1, 4)]
        places = [((160 * band + 25, 160 * band + 140), None) for band in bands]
    for band, pose in places:
        case = (str.upper, str.title, str.lower)[rng.integers(3)]
        text = [
            case(word) for word in rng.choice(WORDS, rng.integers(1, 3 if pose else 4)).tolist()
        ]
        size = int(rng.uniform(22, 44) if pose else 14 * 6 ** rng.random())
        signs.append(paint_sign(image, rng, text, band, size, pose))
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
