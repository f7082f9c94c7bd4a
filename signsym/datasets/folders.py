"""Folders of images as people keep them: flat, by class, by split, or with a table of labels."""

import os
import re
from collections import Counter
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import NamedTuple

from signsym.base import InputError
from signsym.datasets.label_tables import is_table, read_label_table
from signsym.datasets.names import split_in, words_of
from signsym.io.folders import composed, list_images, visible

FILLERS = frozenset({"set", "data", "dataset", "split", "images", "imgs", "photos", "samples"})
# What cameras and scanners call their files says nothing of what is in them.
SERIAL_NAME = re.compile(
    r"(img|image|scan|dsc[nf]?|pict|pxl|photo|page|screenshot|untitled)[\W_]*\d|\d{8}", re.I
)
SERIES = 5  # so many of every name, as in cat1 to cat5 and dog1 to dog5, are examples of it


class Labelled(NamedTuple):
    """An image with its class, and its split: "train", "val", "test", or "" in an unsplit set."""

    path: Path
    label: str
    split: str = ""


def read_labelled(folder: Path, legend: bool = True, skip: Collection[Path] = ()) -> list[Labelled]:
    """The images in and below a folder, labelled by a table, else by their class folders.

    With `legend`, an image outside the class folders is labelled by its own name. Held-out images
    that nothing labels, such as a contest's test folder, are left out. Either every image has a
    split, some "train" and some not, or none has.
    """
    images = [path for path in list_images(folder) if path not in skip]
    if not images and skip:
        return []
    if not images:
        raise InputError(f"{folder} holds no images: put them in it, in a folder for each class")
    splits = _folder_splits(images)
    if not {"", "train"} & set(splits.values()):  # with only val and test, val is there to learn
        splits = {path: split.replace("val", "train") for path, split in splits.items()}
    found = _from_tables(folder, splits)
    for split in ("", "train", "val", "test"):
        paths = [path for path in images if splits[path] == split]
        missing = [path for path in paths if path not in found]
        if missing and missing != paths:
            raise InputError(
                f"the label table in {folder} gives no class for {missing[0].name} "
                f"({len(missing)} in all): add or remove them"
            )
        if missing and split in ("val", "test"):
            found |= _held_out(_root(images), paths, split, found.values())
        elif missing:
            found |= _from_folders(folder, paths, split, legend)
    labelled = _with_one_spelling([found[path] for path in images if path in found])
    if {image.split in ("val", "test") for image in labelled} != {False, True}:
        return [image._replace(split="") for image in labelled]
    return [image._replace(split=image.split or "train") for image in labelled]


def _root(images: Iterable[Path]) -> Path:
    """The deepest folder that holds them all: an archive often unpacks into one more folder."""
    return Path(os.path.commonpath({path.parent for path in images}))


def _folder_splits(images: list[Path]) -> dict[Path, str]:
    """Each image's split, from folders in the order split/class or class/split."""
    root = _root(images)
    folders = {path: path.parent.relative_to(root).parts for path in images}
    for level in (0, 1):
        names = {parts[level] for parts in folders.values() if len(parts) > level}
        splits = _split_names(names)
        if level == 0 and splits:
            flat = all(
                len(parts) == 1 for parts in folders.values() if set(parts[:1]) & set(splits)
            )
            if flat and names != set(splits):
                continue  # classes, such as bus, test and train
            if strays := {path.relative_to(root).parts[0] for path in images} - set(splits):
                raise InputError(
                    f"{root / min(strays)} lies beside the split folders: move it into one, or away"
                )
        if splits:
            return {
                path: splits.get(parts[level], "train") if len(parts) > level else "train"
                for path, parts in folders.items()
            }
    return dict.fromkeys(images, "")


def _split_names(names: Collection[str]) -> dict[str, str]:
    """Names are splits if they differ in just that: seg_train and seg_test, not toy_train."""
    splits = {name: split_in(name) for name in names if split_in(name)}
    rests = {
        tuple(word for word in words_of(name) if word not in FILLERS and not split_in(word))
        for name in splits
    }
    return splits if len(rests) == 1 and len(set(splits.values())) > 1 else {}


def _from_tables(folder: Path, splits: dict[Path, str]) -> dict[Path, Labelled]:
    """Tables are looked for from the folder down to each split's own."""
    roots = {_root(path for path in splits if splits[path] == s) for s in set(splits.values())}
    places = {place for root in roots for place in (root, *root.parents)} - set(folder.parents)
    found: dict[Path, Labelled] = {}
    for table in sorted(path for place in places for path in place.iterdir()):
        if not (visible(table.name) and is_table(table)):
            continue
        below = {path: split for path, split in splits.items() if table.parent in path.parents}
        for line, path, label, split in read_label_table(table, below):
            first = found.setdefault(path, Labelled(path, composed(label), split))
            where = f"{table}, line {line}: {path.name!r} already has the"
            if first.label.casefold() != composed(label).casefold():
                raise InputError(f"{where} class {first.label!r}: keep one")
            if first.split and split and first.split != split:
                raise InputError(f"{where} split {first.split!r}: keep one")
            found[path] = first._replace(split=first.split or split)
    return found


def _from_folders(
    folder: Path, paths: list[Path], split: str, legend: bool
) -> dict[Path, Labelled]:
    root = _root(paths)
    loose = [path for path in paths if path.parent == root]
    if loose == paths and root != folder and not (split and split_in(root.name)):
        raise InputError(
            f"{folder} has only one class, {root.name!r}: add a folder for each other class"
        )
    if unnamed := (_serial(loose) if legend else loose):
        if loose != paths:
            raise InputError(
                f"{unnamed[0]} lies beside the class folders: move it into one, or out of {root}"
            )
        raise InputError(
            f"{root} gives no classes, and {unnamed[0].name} does not name one: sort the images "
            "into a folder for each, or add labels.csv with the columns file and class"
        )
    return {path: Labelled(path, _name_below(root, path), split) for path in paths}


def _held_out(
    top: Path, paths: list[Path], split: str, known: Iterable[Labelled]
) -> dict[Path, Labelled]:
    """A validation or test split may show only one class, or have no labels at all."""
    classes = {image.label.casefold() for image in known}
    root = _root(paths)
    inner = root.parent if split_in(root.name) == split else root  # class/split or split/class
    if inner != top and composed(inner.name).casefold() in classes:
        return {path: Labelled(path, composed(inner.name), split) for path in paths}
    found = {path: Labelled(path, _name_below(root, path), split) for path in paths}
    unknown = [p for p in paths if p.parent == root and found[p].label.casefold() not in classes]
    if unknown and unknown != paths:
        raise InputError(f"{unknown[0]} has no class: move it into a class folder, or away")
    return {} if unknown else found


def _name_below(root: Path, path: Path) -> str:
    return composed(path.stem if path.parent == root else path.relative_to(root).parts[0])


def _serial(paths: list[Path]) -> list[Path]:
    """The images whose names count them rather than name a class, as door1 and 17 may."""
    series = Counter(re.sub(r"[\W_]*\d+\)?$", "", path.stem) for path in paths)
    if len(series) > 1 and min(series.values()) >= SERIES:
        return paths
    return [path for path in paths if SERIAL_NAME.match(path.stem)]


def _with_one_spelling(images: list[Labelled]) -> list[Labelled]:
    """Classes that differ only in case are one, but for a legend's a.png and A.png."""
    spellings: dict[str, str] = {}
    for image in images:
        if image.label != composed(image.path.stem):
            spellings.setdefault(image.label.casefold(), image.label)
    return [
        image._replace(label=spellings.get(image.label.casefold(), image.label)) for image in images
    ]
