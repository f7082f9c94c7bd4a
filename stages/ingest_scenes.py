"""Pack the annotated scenes, and their text-pixel masks where a folder NAME-masks has them."""

import hashlib
from pathlib import Path

from signsym.config.data import SceneSlot, dataset_name, locate
from signsym.datasets.scenes import read_icdar03
from signsym.io.images import load_image
from signsym.io.packs import write_json, write_pack
from signsym.runtime.loading import load_all

RAW = ("work/check_setup/scenes.json", "data/demo/scenes", "data/demo/scenes-masks")


def main(out: Path, scenes: SceneSlot) -> None:
    folder = locate(scenes.path)
    listed = read_icdar03(folder)
    facts = load_all(inspect, [folder / scene.key for scene in listed], "scenes")
    tested = {
        digest for scene, (digest, _) in zip(listed, facts, strict=True) if scene.split == "test"
    }
    rows = [
        {**scene._asdict(), "digest": digest, "shape": shape}
        for scene, (digest, shape) in zip(listed, facts, strict=True)
        if scene.split == "test" or digest not in tested  # never train on a test image
    ]
    masks = {
        i: path
        for i, row in enumerate(rows)
        if (path := Path(f"{folder}-masks", row["key"]).with_suffix(".png")).is_file()
    }
    load_all(inspect, list(masks.values()), "masks")
    write_pack(
        out / "images.zip", ((i, (folder / row["key"]).read_bytes()) for i, row in enumerate(rows))
    )
    write_pack(out / "masks.zip", ((i, path.read_bytes()) for i, path in masks.items()))
    write_json(out / "scenes.json", rows)
    tests = sum(row["split"] == "test" for row in rows)
    size = f"{len(rows) - tests} training images, {len(masks)} with masks; {tests} test images"
    write_json(out / "dataset.json", {"scenes": {"name": dataset_name(scenes.path), "size": size}})


def inspect(path: Path) -> tuple[str, tuple[int, ...]]:
    shape = load_image(path).shape[:2]
    return hashlib.sha256(path.read_bytes()).hexdigest()[:16], shape
