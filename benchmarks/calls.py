"""Time every command and public function, and write benchmarks/calls.md: python -m benchmarks.calls

Each is timed in a process of its own, so that a first call pays for what it imports and loads.
"""

import json
import os
import subprocess
import sys
import tempfile
from itertools import product
from pathlib import Path
from time import perf_counter

import numpy as np

from benchmarks.functions import FUNCTIONS, Inputs
from benchmarks.pages import table, write_page
from signsym.datasets.folders import read_labelled
from signsym.datasets.photos import read_photos
from signsym.datasets.scenes import read_scenes
from signsym.io.images import encode, load_image, resize

SIGNSYM = str(Path(sys.executable).with_name("signsym"))
SIZES = """\
| input | small | large |
| --- | --- | --- |
| scenes | 1 of ICDAR03's test images | all 249 |
| one photograph | that image at 640 px, and 175 points | at 4,000 px, and 5,000 points |
| labelled photographs | FlickrLogos-27: 3 brands, 6 of each | 9 brands, 30 of each |
| symbols | the 16 SESYD models | Solva's 2,952 drawings |
| word counts | 100 random rows of 300 words | 5,000 rows |
| context | tealady | mushroom; drawings and rules are of its top 500 concepts |"""


def prepare(data: Path, folder: Path, large: bool) -> None:
    """Lay out one size's inputs, as `Inputs` finds them."""
    scenes = [data / "icdar03" / s.key for s in read_scenes(data / "icdar03") if s.split == "test"]
    photos = read_photos(data / "flickr27")
    brands = sorted({photo.labels[0] for photo in photos})[: 9 if large else 3]
    contexts = data / "fca-contexts" / "concepts"
    links = {
        "context.cxt": contexts / ("mushroom.cxt" if large else "tealady.cxt"),
        "symbols": data / ("solva" if large else "sesyd-models"),
        **{f"scenes/{i}.jpg": path for i, path in enumerate(scenes if large else scenes[:1])},
    }
    for brand in brands:
        chosen = [photo.path for photo in photos if photo.labels[0] == brand][: 30 if large else 6]
        links |= {f"photos/{brand}/{path.name}": path for path in chosen}
    for name, target in links.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).symlink_to(target.resolve())
    pixels = resize(load_image(scenes[0]), 4000 if large else 640)
    (folder / "photo.jpg").write_bytes(encode(pixels, ".jpg"))
    rng = np.random.default_rng(0)
    np.savez(
        folder / "arrays.npz",
        grey=pixels[..., 1],
        points=rng.uniform(0, min(pixels.shape[:2]), (5000 if large else 175, 2)),
        counts=rng.poisson(0.3, (5000 if large else 100, 300)),
    )
    for kind in ("photos", "symbols"):
        rows = [(str(path), label) for path, label, _ in read_labelled(folder / kind)]
        (folder / f"{kind}.json").write_text(json.dumps(list(zip(*rows, strict=True))))


def commands(inputs: Inputs) -> dict[str, list[str | Path]]:
    folder = inputs.folder
    listed: dict[str, list[str | Path]] = {"read": ["read", folder / "scenes"]}
    for kind in ("photos", "symbols"):
        model = inputs.model_file(kind)
        listed[f"train {kind}"] = ["train", kind, folder / kind, "-o", model, "--force"]
        listed[f"predict, {kind}"] = ["predict", model, folder / kind]
    return listed | {"lattice": ["lattice", inputs.context_file]}


def time_command(arguments: list[str | Path], **env: str) -> str:
    start = perf_counter()
    subprocess.run([SIGNSYM, *arguments], check=True, capture_output=True, env=os.environ | env)
    return f"{perf_counter() - start:.2f}"


def time_function(name: str, folder: Path) -> list[str]:
    printed = subprocess.check_output([sys.executable, "-m", "benchmarks.functions", name, folder])
    return [f"{1000 * seconds:,.1f}" for seconds in json.loads(printed)]


def main(data: Path, scratch: Path) -> None:
    small, large = Inputs(scratch / "small"), Inputs(scratch / "large")
    for inputs in (small, large):
        prepare(data, inputs.folder, inputs is large)

    command_rows = [["signsym ...", "small, compiling (s)", "small (s)", "large (s)"]]
    for name, arguments in commands(small).items():
        compiling = time_command(arguments, NUMBA_CACHE_DIR=tempfile.mkdtemp(dir=scratch))
        times = time_command(arguments), time_command(commands(large)[name])
        command_rows.append([name, compiling, *times])
        print(*command_rows[-1], flush=True)
    command_rows += [
        ["--help", "", time_command(["--help"]), ""],
        ["init", "", time_command(["init", scratch / "project"]), ""],
    ]
    for name in ("record", "check"):
        pair = (time_command([name, run, "--reports", scratch]) for run in (".", "runs/real"))
        command_rows.append([f"{name} (the demo, and the real run)", "", *pair])

    columns = product(("small", "large"), ("first call", "next call"))
    function_rows = [["function", *(f"{size}, {call} (ms)" for size, call in columns)]]
    for name in FUNCTIONS:
        function_rows.append(
            [name, *time_function(name, small.folder), *time_function(name, large.folder)]
        )
        print(*function_rows[-1], flush=True)

    write_page(
        "calls",
        "Every command and function",
        "make benchmark",
        SIZES,
        "A command's time is of the whole program. The first use after installing also compiles. "
        "`data get` is left out, as the network sets its time.",
        table(command_rows),
        "A function's first call is in a new process. It includes imports, starting the workers, "
        "and reading the model or context that it works on.",
        table(function_rows),
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(sys.argv[1]), Path(temporary))
