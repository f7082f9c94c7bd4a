"""Pack the annotated scenes, and their text-pixel masks where a folder NAME-masks has them."""

import hashlib
from pathlib import Path
from typing import Any

from signsym.config.data import dataset_name, locate
from signsym.datasets.predictions import read_predictions
from signsym.datasets.scenes import read_scenes
from signsym.experiments.pipeline.stage import Stage
from signsym.io.images import load_image
from signsym.io.packs import write_json, write_pack
from signsym.runtime.loading import load_all


def main(stage: Stage) -> None:
    slot, out = stage.params.scenes, stage.out
    folder = locate(slot.path)
    listed = read_scenes(folder)
    digests = load_all(checked, [folder / scene.key for scene in listed], "scenes")
    rows = [s._asdict() | {"digest": d} for s, d in zip(listed, digests, strict=True)]
    tested = {row["digest"] for row in rows if row["split"] == "test"}
    # Never train on a test image.
    rows = [row for row in rows if row["split"] == "test" or row["digest"] not in tested]
    places = (Path(f"{folder}-masks", row["key"]).with_suffix(".png") for row in rows)
    masks = {i: path for i, path in enumerate(places) if path.is_file()}
    load_all(checked, list(masks.values()), "masks")
    write_pack(out / "images.zip", enumerate((folder / row["key"]).read_bytes() for row in rows))
    write_pack(out / "masks.zip", ((i, path.read_bytes()) for i, path in masks.items()))
    write_json(out / "scenes.json", rows)
    tests = [scene.key for scene in listed if scene.split == "test"]
    outside = {}
    if slot.predictions:
        read = read_predictions(locate(slot.predictions), [scene.key for scene in listed])
        outside[Path(slot.predictions).name] = [read.get(key, []) for key in tests]
    write_json(out / "predictions.json", outside)
    training = len(rows) - len(tests)
    size = f"{training} training images, {len(masks)} with masks; {len(tests)} test images"
    write_json(out / "dataset.json", {"scenes": {"name": dataset_name(slot.path), "size": size}})


def checked(path: Any) -> str:
    """The digest of a file that can be decoded."""
    load_image(path, 64)
    return hashlib.sha256(path.read_bytes()).hexdigest()[:16]
