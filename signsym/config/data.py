"""The four data slots of params.yaml, and the demo's size."""

import os
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from signsym.config.settings import Seed, Settings

DEMO = "demo (generated)"
GENERATED = "work/generate_demo"
KNOWN = {
    "icdar03": "ICDAR03",
    "flickr27": "FlickrLogos-27",
    "freiburg": "Freiburg Groceries",
    "context": "Con-Text",
    "sesyd-models": "SESYD models",
    "sesyd-crops": "SESYD floor-plan crops",
    "sesyd-plans": "SESYD floor plans",
    "solva": "Solva",
    "icdar15": "ICDAR 2015",
    "total-text": "Total-Text",
    "pid/legend": "P&ID legend",
    "pid/sheets": "P&ID sheets",
    "schematics/legend": "schematics' legend",
    "schematics/test": "schematics' test sheets",
    "schematics/train": "schematics' training sheets",
}
Folder = Annotated[str, Field(min_length=1)]


class DemoSettings(Settings):
    scenes: Annotated[int, Field(ge=4, le=10_000)] = 32
    shop_classes: Annotated[int, Field(ge=2, le=28)] = 28
    shops: Annotated[int, Field(ge=3, le=1000)] = 6
    symbols: Annotated[int, Field(ge=2, le=40)] = 12
    sheets: Annotated[int, Field(ge=1, le=1000)] = 4
    seed: Seed = 0


class SceneSlot(Settings):
    path: Folder = f"{GENERATED}/scenes"
    predictions: str = ""


class PhotoSlot(Settings):
    path: Folder = f"{GENERATED}/photos"
    transcripts: str = ""
    folds: Annotated[int, Field(ge=2, le=10)] = 3
    consecutive: bool = False
    choices: bool = True


class SymbolSlot(Settings):
    train: Folder = f"{GENERATED}/symbols"
    test: str = ""
    test_pattern: Folder = "*"
    protocol: Literal["auto", "degrade", "split", "transfer"] = "auto"


class SheetSlot(Settings):
    legend: Folder = f"{GENERATED}/symbols"
    path: str = f"{GENERATED}/sheets"
    pattern: Folder = "*"
    classes: tuple[str, ...] = ()
    templates: bool = True


def is_demo(path: str) -> bool:
    return Path(path).is_relative_to(GENERATED)


def locate(path: str) -> Path:
    """Where a slot's data lies. A queued experiment's copy lacks it, so DVC names the original."""
    return (
        Path(path)
        if is_demo(path)
        else Path(os.environ.get("DVC_ROOT", ""), Path(path).expanduser())
    )


def dataset_name(path: str) -> str:
    """The name under which results are reported. It follows the path, so it is never stale."""
    if is_demo(path):
        return DEMO
    linked = {Path("data/sets", folder): name for folder, name in KNOWN.items()}
    return linked.get(Path(path), Path(path).name)
