"""The parameters of symbol recognition. params.yaml explains each."""

from typing import Annotated, Literal

from pydantic import Field

from signsym.config.components import ClassifierName, DescriptorName, FinderName
from signsym.config.settings import Count, Seed, Settings


class RecogniserSettings(Settings):
    copies: Annotated[int, Field(ge=0, le=1000)] = 60
    strangers: Annotated[int, Field(ge=0, le=10_000)] = 400
    descriptor: DescriptorName = "surf"
    discretiser: Literal["none", "bin_log", "entropy"] = "none"
    classifier: ClassifierName = "lattice"


class SurfSettings(Settings):
    clean: bool = True
    own_pen: Annotated[float, Field(ge=0, le=1)] = 0.4
    detector: Literal["harris", "random"] = "harris"
    points: Annotated[int, Field(ge=1, le=2000)] = 175
    scales: Annotated[tuple[Annotated[float, Field(ge=1, le=16)], ...], Field(min_length=1)] = (
        2.5,
        5.5,
    )
    orientations: Annotated[
        tuple[Literal["radial", "stroke", "haar", "upright"], ...], Field(min_length=1)
    ] = ("radial", "stroke")
    root: bool = True
    mirror: bool = True
    direction: bool = True


class DictionarySettings(Settings):
    words: Annotated[int, Field(ge=2, le=20_000)] = 1000
    soft: Annotated[int, Field(ge=1, le=10)] = 2
    samples: Annotated[int, Field(ge=100)] = 20_000
    seed: Seed = 0


class LatticeSettings(Settings):
    rule: Literal["weights", "vote", "walk"] = "weights"
    concepts: Annotated[int, Field(ge=1, le=1000)] = 40
    trust_pose: Annotated[int, Field(ge=0)] = 0
    steer: bool = True
    neighbours: Annotated[int, Field(ge=1, le=500)] = 10
    share_credit: bool = False
    min_support: Count = 1
    occurrences: Annotated[tuple[Count, ...], Field(min_length=1)] = (1, 2, 4, 8)
    group_classes: bool = False


class FinderSettings(Settings):
    engine: FinderName = "strokes"
    shapes: Annotated[int, Field(ge=1, le=2000)] = 100
    steps: Annotated[int, Field(ge=1, le=1_000_000)] = 6000


class DegradeSettings(Settings):
    images: Annotated[int, Field(ge=2, le=1000)] = 10
    occlusions: tuple[Annotated[int, Field(ge=1, le=90)], ...] = (10, 30)
    seed: Seed = 0


class SplitSettings(Settings):
    train: Count = 2
    repeats: Annotated[int, Field(ge=1, le=100)] = 2
    seed: Seed = 0


class SymbolStudySettings(Settings):
    classes: Annotated[int, Field(ge=2)] = 10
    max_concepts: Annotated[int, Field(ge=10, le=1_000_000)] = 50_000
    baselines: tuple[ClassifierName, ...] = ("neighbour", "svm")
    table_2: tuple[ClassifierName, ...] = ("naive_bayes", "bftree", "j48", "nbtree", "lattice")
    table_4_rows: tuple[DescriptorName, ...] = ("sift", "surf", "radon", "fourier", "zernike")
    table_4_columns: tuple[ClassifierName, ...] = ("lattice", "centroid", "j48")
    choices: bool = True
