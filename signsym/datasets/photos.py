"""Labelled photographs: Con-Text's layout, FlickrLogos-27's, or a user's folder."""

import tarfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from signsym.base import InputError
from signsym.datasets.folders import read_labelled
from signsym.datasets.names import scored_split
from signsym.io.files import load_text
from signsym.io.folders import composed, list_files

CONTEXT_CLASSES = (  # in the order of their numbers, from 1
    "Bakery Barber Bistro Bookstore Cafe ComputerStore CountryStore Diner DiscountHouse DryCleaner "
    "Funeral Hotspot MassageCenter MedicalCenter PackingStore PawnShop PetShop Pharmacy Pizzeria "
    "RepairShop Restaurant School SteakHouse Tavern TeaHouse Theatre Tobacco Motel"
).split()
FLICKR_LABELS = "flickr_logos_27_dataset_training_set_annotation.txt"


class Photo(NamedTuple):
    """A photograph with its classes, and its place in the set's own division."""

    key: str
    path: Path
    labels: tuple[str, ...]
    roles: tuple[str, ...] = ()  # "train" or "test" in each of the set's own folds, if it has any
    split: str = ""  # "train", "val" or "test", in a folder that is split so


def read_photos(folder: Path) -> list[Photo]:
    """The photographs in a folder, whose layout is told from the files that are there.

    A split folder is one fold, which is scored on its test split, or on val if it has none.
    """
    for root in (folder, folder / "data"):
        if (root / "ImageSets").is_dir() or (root / "ImageSets.tar.xz").is_file():
            return read_context(root)
    if (folder / FLICKR_LABELS).is_file():
        return read_flickr27(folder)
    labelled = read_labelled(folder, legend=False)
    role = {"train": "train", scored_split({image.split for image in labelled}): "test"}
    return [
        Photo(
            composed(path.relative_to(folder).as_posix()),
            path,
            (label,),
            (role.get(split, ""),) if split else (),
            split,
        )
        for path, label, split in labelled
    ]


def read_context(folder: Path) -> list[Photo]:
    """From the per-class lists: the official 2/train.txt names 8,076 images twice."""
    labels: dict[str, set[str]] = defaultdict(set)
    roles: dict[str, dict[str, str]] = defaultdict(dict)
    for path, text in _image_sets(folder):
        number, _, role = path.stem.partition("_")
        if not number.isdecimal() or role not in ("train", "test"):
            continue
        cells = text.split()
        if (
            not 1 <= int(number) <= len(CONTEXT_CLASSES)
            or len(cells) % 2
            or set(cells[1::2]) - {"1", "-1"}
        ):
            raise InputError(
                f"{path} is not one of Con-Text's lists: classes 1 to 28, lines of an id and "
                "1 or -1"
            )
        for key, sign in zip(cells[::2], cells[1::2], strict=True):
            if roles[key].setdefault(path.parent.name, role) != role:
                raise InputError(
                    f"{key} is both a training and a test image of fold {path.parent.name}"
                )
            if sign == "1":
                labels[key].add(CONTEXT_CLASSES[int(number) - 1])
    if not roles:
        raise InputError(f"{folder}/ImageSets has no lists such as 0/1_train.txt")
    folds = sorted({fold for listed in roles.values() for fold in listed})
    return [
        Photo(
            key,
            folder / "JPEGImages" / f"{key}.jpg",
            tuple(sorted(labels[key])),
            tuple(roles[key].get(fold, "") for fold in folds),
        )
        for key in sorted(roles)
    ]


def read_flickr27(folder: Path) -> list[Photo]:
    """The annotation has a line for each box; a photograph may show two brands."""
    labels = defaultdict(set)
    for file, label, *_ in filter(
        None, map(str.split, load_text(folder / FLICKR_LABELS).splitlines())
    ):
        labels[file].add(label)
    return [
        Photo(file, folder / "flickr_logos_27_dataset_images" / file, tuple(sorted(labels[file])))
        for file in sorted(labels)
    ]


def read_transcripts(path: Path) -> dict[str, str]:
    """Tab-separated, with columns id and text. It is never quoted: OCR output is full of quotes."""
    rows = [line.split("\t") for line in load_text(path).split("\n") if line.strip()]
    for start, row in enumerate(rows):
        header = [cell.strip().lower() for cell in row]
        if {"id", "text"} <= set(header):
            cells = [dict(zip(header, row, strict=False)) for row in rows[start + 1 :]]
            return {
                composed(row.get("id", "").strip()): row.get("text", "").strip() for row in cells
            }
    raise InputError(f"{path} needs the tab-separated columns id and text")


def _image_sets(folder: Path) -> Iterator[tuple[Path, str]]:
    if (folder / "ImageSets").is_dir():
        for path in list_files(folder / "ImageSets"):
            if path.suffix == ".txt":
                yield path, load_text(path)
        return
    with tarfile.open(folder / "ImageSets.tar.xz") as archive:
        for member in archive:
            if member.isfile() and (file := archive.extractfile(member)):
                yield Path(member.name), file.read().decode()
