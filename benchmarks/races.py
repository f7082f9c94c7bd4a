"""Each piece of work, as the project does it and as its fastest peer does."""

import json
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import concepts
import cv2
import fim
import numpy as np
from mahotas.features import surf as mahotas_surf
from scipy.spatial.distance import cdist, pdist
from skimage.morphology import reconstruction
from sklearn.cluster import KMeans

from signsym.base import Array
from signsym.config.params import Params
from signsym.config.photos import SiftSettings
from signsym.config.text import BackgroundSettings, FeatureSettings, ForestSettings
from signsym.datasets.scenes import read_scenes
from signsym.io.folders import list_images
from signsym.io.images import load_image, resize, to_grey
from signsym.lattice import Context, Lattice, read_context
from signsym.photos.features.pyramid import Look, pyramid
from signsym.photos.kernels import intersection_kernel, stack
from signsym.symbols.normalisation import load_ink
from signsym.symbols.recogniser import SymbolClassifier
from signsym.symbols.surf import surf
from signsym.text.background import select_seeds
from signsym.text.cues import extract_features
from signsym.text.forest import Forest, grow_trees, sample_pixels
from signsym.text.reconstruction import reconstruct
from signsym.text.seeds import SeedModel
from signsym.text.training import Scenes, label_cells
from signsym.text.words import fold


class Race(NamedTuple):
    work: str
    peer: str
    target: float
    ours: Callable[[], Any]
    theirs: Callable[[], Any]
    agree: Callable[[Any, Any], str]  # says how the results agree, and raises if they do not


def same(what: str) -> Callable[[Any, Any], str]:
    def agree(ours: Any, theirs: Any) -> str:
        np.testing.assert_allclose(ours, theirs, atol=1e-4)
        return f"same {what}"

    return agree


def reading(data: Path) -> Iterator[Race]:
    """Whole programs, start-up included, on every core."""
    truth = {
        str(data / "icdar03" / scene.key): Counter(fold(word.text) for word in scene.words)
        for scene in read_scenes(data / "icdar03")
        if scene.split == "test"
    }
    paths = list(truth)

    def launch(*command: str) -> Callable[[], list[Any]]:
        return lambda: [json.loads(line) for line in subprocess.check_output(command).splitlines()]

    def right(records: list[Any]) -> int:
        return sum(
            (truth[r["path"]] & Counter(filter(None, map(fold, r["text"].split())))).total()
            for r in records
        )

    def agree(ours: list[Any], theirs: list[Any]) -> str:
        np.testing.assert_equal([r["path"] for r in ours], [r["path"] for r in theirs])
        np.testing.assert_(right(ours) >= right(theirs))
        return f"{right(ours)} annotated words read, to the peer's {right(theirs)}"

    for chosen in (paths[:1], paths):
        ours = launch(str(Path(sys.executable).with_name("signsym")), "read", "--json", *chosen)
        theirs = launch(sys.executable, str(Path(__file__).with_name("bare_loop.py")), *chosen)
        yield Race(
            f"signsym read, {len(chosen)} of ICDAR03's test images",
            "pytesseract loop",
            1 if len(chosen) == 1 else 2.5,
            ours,
            theirs,
            agree,
        )


def background(data: Path) -> Iterator[Race]:
    model, features = SeedModel.load(), FeatureSettings()
    scenes = [scene for scene in read_scenes(data / "icdar03") if scene.split == "test"][::6]
    originals = [load_image(data / "icdar03" / scene.key) for scene in scenes]
    images = [resize(image, 640) for image in originals]
    grids = [extract_features(image, model.objectness, features) for image in images]
    for side, count in ((640, 12), (2560, 2)):
        greys = [to_grey(resize(image, side)) for image in originals[:count]]
        pairs = [
            (
                grey
                * select_seeds(
                    model.forest.text_probability(grid), grey.shape, BackgroundSettings()
                ),
                grey,
            )
            for grey, grid in zip(greys, grids, strict=False)
        ]
        ours, theirs = (_over(function, pairs) for function in (reconstruct, reconstruction))
        yield Race(
            f"Reconstruction, {count} images at {side} px",
            "scikit-image",
            12,
            ours,
            theirs,
            same("pixels"),
        )
    training = Scenes(originals[12:], [scene.words for scene in scenes[12:]])
    labelled = list(label_cells(training, model.objectness, features))
    settings = ForestSettings(pixels=60_000)
    fitted = grow_trees(*sample_pixels(labelled, settings), settings)
    forest = Forest.from_sklearn(fitted)
    for count in (1, 12):
        cells = [(np.vstack([grid.reshape(-1, 8) for grid in grids[:count]]),)]
        yield Race(
            f"Seed prediction, {len(cells[0][0]):,} cells",
            "scikit-learn",
            3,
            _over(forest.text_probability, cells),
            _over(lambda x: fitted.predict_proba(x)[:, 1], cells),
            same("votes"),
        )


def photographs(data: Path) -> Iterator[Race]:
    sift, files = SiftSettings(), list_images(data / "flickr27")
    look = Look(Params())
    words = look.learn(files[::8])
    means = KMeans(len(words), init=words, n_init=1, max_iter=1).fit(words)

    def described(images: list[Any]) -> list[Array]:
        return [row for (row,) in look.describe(images, [words])]

    def with_opencv(image: Array) -> Array:
        shape = tuple(side // 6 - 2 for side in image.shape[:2])
        points = [cv2.KeyPoint(6 * x + 9, 6 * y + 9, 4, 0) for y, x in np.ndindex(shape)]
        found = (
            cv2.SIFT.create()
            .compute(to_grey(image), points)[1]
            .reshape(-1, 16, 8)[..., -np.arange(8)]
        )
        return pyramid(means.predict(found.reshape(-1, 128)).reshape(shape))

    def agree(ours: list[Array], theirs: list[Array]) -> str:
        kernel = intersection_kernel(stack(ours), stack(theirs))
        np.testing.assert_equal(kernel.argmax(axis=1), np.arange(len(ours)))
        return f"each pyramid is nearest its twin; {kernel.diagonal().mean():.0%} overlap"

    for side in (160, sift.side):
        images = [load_image(file, side) for file in files[1::40]]
        yield Race(
            f"Dense SIFT to pyramid, {len(images)} photographs at {side} px",
            "OpenCV and scikit-learn",
            2,
            partial(described, images),
            partial(_map, with_opencv, images),
            agree,
        )
    everything = stack(described(files[::2]))
    for rows in (everything[:60], everything):
        dense = rows[:, : 8 * len(words)].toarray().astype(float)
        # Rows sum to 1, so their intersection is 1 less half their L1 distance.
        ours = _over(intersection_kernel, [(rows,)])
        theirs = _over(lambda x: 1 - cdist(x, x, "cityblock") / 2, [(dense,)])
        yield Race(
            f"Intersection kernel, {len(dense)} pyramids",
            "SciPy cdist",
            20,
            ours,
            theirs,
            same("values"),
        )


def symbols(data: Path) -> Iterator[Race]:
    grey = to_grey(load_image(list_images(data / "flickr27")[5], 500))

    def with_mahotas(points: Array) -> Array:
        """A row for each point: its place, ending with its angle, and then its descriptor."""
        rows = np.column_stack([points[:, ::-1], np.tile([3, 1, 1], (len(points), 1))])
        return mahotas_surf.descriptors(grey.astype(float), rows)

    def agree(points: Array, ours: Array, theirs: Array) -> str:
        np.testing.assert_equal(ours.shape, theirs[:, 6:].shape)
        # mahotas measures its angles from other axes, so ours are taken again at its angles.
        # It also orders and signs the 64 numbers differently, which distances ignore.
        turned = surf(grey, points, 3, -theirs[:, 5])
        likeness = np.corrcoef(pdist(turned[:1000]), pdist(theirs[:1000, 6:]))[0, 1]
        np.testing.assert_array_less(0.95, likeness)
        return f"at its angles, distances between descriptors correlate at {likeness:.2f}"

    for count in (175, 5000):
        points = np.random.default_rng(0).uniform(60, min(grey.shape) - 60, (count, 2))
        yield Race(
            f"SURF with orientation, {count:,} points",
            "mahotas",
            2,
            partial(surf, grey, points, 3),
            partial(with_mahotas, points),
            partial(agree, points),
        )


def lattices(data: Path) -> Iterator[Race]:
    # The paper's 300 words, on one window: the default's would give millions of concepts.
    window = {"scales": [6], "orientations": ["radial"], "direction": False}
    model = SymbolClassifier(settings={"surf": window, "dictionary": {"words": 300, "soft": 1}})
    inks = map(load_ink, list_images(data / "sesyd-models"))
    copies = (model.normalise(copy) for ink in inks for copy in model.copies(ink, 18))
    found = [model.describe(copy).descriptors for copy in copies]
    words = model.count_words(found, model.learn_dictionary(found))
    folder = data / "fca-contexts" / "concepts"
    for name, context in {
        "mushroom": read_context(folder / "mushroom.cxt"),
        "288 SESYD symbols": Context(words > 0),
    }.items():
        baskets = [np.flatnonzero(row).tolist() for row in context.table]
        # Both leave out the top concept, which pyfim drops when it has no attribute.
        ours = _over(lambda c: (s := Lattice(c, 1).supports)[s < len(c.objects)], [(context,)])
        theirs = _over(
            lambda b: np.sort([n for _, n in fim.fpgrowth(b, target="c", supp=-1) if n < len(b)])[
                ::-1
            ],
            [(baskets,)],
        )
        yield Race(f"All concepts of {name}", "pyfim fpgrowth", 2, ours, theirs, same("supports"))
    bob = read_context(folder / "bob-ross.cxt")

    def with_concepts() -> tuple[int, int]:
        lattice = concepts.Context(
            bob.objects, bob.attributes, list(map(tuple, bob.table.tolist()))
        ).lattice
        return len(lattice), sum(len(concept.lower_neighbors) for concept in lattice)

    yield Race(
        "Concepts and covers of bob-ross",
        "concepts",
        500,
        lambda: (len(built := Lattice(bob)), len(built.edges)),
        with_concepts,
        same("counts"),
    )


def _map(function: Callable[[Array], Array], images: list[Array]) -> list[Array]:
    return list(map(function, images))


def _over(function: Callable[..., Array], inputs: list[Any]) -> Callable[[], Array]:
    return lambda: np.concatenate([np.ravel(function(*arguments)) for arguments in inputs])
