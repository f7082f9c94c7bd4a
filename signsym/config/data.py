"""The three data slots of params.yaml, and the demo's size."""

import os
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from signsym.config.settings import Seed, Settings

DEMO = "demo (generated)"
KNOWN = {
    "icdar03": "ICDAR03",
    "flickr27": "FlickrLogos-27",
    "context": "Con-Text",
    "sesyd-models": "SESYD models",
    "sesyd-crops": "SESYD floor-plan crops",
    "solva": "Solva",
}
Folder = Annotated[str, Field(min_length=1)]


class DemoSettings(Settings):
    scenes: Annotated[int, Field(ge=4, le=10_000)] = 32
    shop_classes: Annotated[int, Field(ge=2, le=28)] = 28
    shops: Annotated[int, Field(ge=3, le=1000)] = 6
    symbols: Annotated[int, Field(ge=2, le=40)] = 40
    seed: Seed = 0


class SceneSlot(Settings):
    path: Folder = "data/demo/scenes"


class PhotoSlot(Settings):
    path: Folder = "data/demo/photos"
    transcripts: str = ""
    folds: Annotated[int, Field(ge=2, le=10)] = 3
    literal: bool = True


class SymbolSlot(Settings):
    train: Folder = "data/demo/symbols"
    test: str = ""
    test_pattern: Folder = "*"
    protocol: Literal["auto", "degrade", "split"] = "auto"


def is_demo(path: str) -> bool:
    return Path(path).parts[:2] == ("data", "demo")


def locate(path: str) -> Path:
    """Where a slot's data lies. A queued experiment's copy lacks it, so DVC names the original."""
    return (
        Path(path)
        if is_demo(path)
        else Path(os.environ.get("DVC_ROOT", ""), Path(path).expanduser())
    )


def dataset_name(path: str) -> str:
    """The name under which results are reported. It follows the path, so it is never stale."""
    name, linked = Path(path).name, Path(path).parts[:2] == ("data", "sets")
    return DEMO if is_demo(path) else KNOWN.get(name, name) if linked else name
