"""params.yaml as a whole: read, migrated and validated."""

import difflib
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field, ValidationError
from ruamel.yaml import YAML, YAMLError

from signsym.base import InputError
from signsym.config import components
from signsym.config.data import GENERATED, DemoSettings, PhotoSlot, SceneSlot, SheetSlot, SymbolSlot
from signsym.config.photos import (
    BigramSettings,
    EmbeddingSettings,
    LookSettings,
    NameSettings,
    SiftSettings,
    SvmSettings,
    VocabularySettings,
)
from signsym.config.settings import Settings
from signsym.config.symbols import (
    DegradeSettings,
    DictionarySettings,
    FinderSettings,
    LatticeSettings,
    RecogniserSettings,
    SplitSettings,
    SurfSettings,
    SymbolStudySettings,
)
from signsym.config.text import (
    BackgroundSettings,
    FeatureSettings,
    ForestSettings,
    LineSettings,
    OcrSettings,
    ReaderSettings,
    TextStudySettings,
)
from signsym.io.files import load_text

PACKAGE = components.PACKAGE
# The wheel carries the pipeline's files; a checkout or a project has them beside the package.
PIPELINE = PACKAGE / "pipeline" if (PACKAGE / "pipeline").is_dir() else PACKAGE.parent


# The parameters that name components, and the package that holds the built-in ones.
COMPONENTS = {
    "reader.engine": components.READERS,
    "text_study.readers": components.READERS,
    "look.feature": components.FEATURES,
    "recogniser.descriptor": components.DESCRIPTORS,
    "recogniser.classifier": components.CLASSIFIERS,
    "finder.engine": components.FINDERS,
    "symbol_study.baselines": components.CLASSIFIERS,
    "symbol_study.table_2": components.CLASSIFIERS,
    "symbol_study.table_4_rows": components.DESCRIPTORS,
    "symbol_study.table_4_columns": components.CLASSIFIERS,
}


class Params(Settings):
    study: Annotated[str, Field(pattern=r"^\w[\w.-]*$")] = "demo"
    demo: DemoSettings = DemoSettings()
    scenes: SceneSlot = SceneSlot()
    photos: PhotoSlot = PhotoSlot()
    symbols: SymbolSlot = SymbolSlot()
    sheets: SheetSlot = SheetSlot()
    features: FeatureSettings = FeatureSettings()
    forest: ForestSettings = ForestSettings()
    background: BackgroundSettings = BackgroundSettings()
    lines: LineSettings = LineSettings()
    ocr: OcrSettings = OcrSettings()
    reader: ReaderSettings = ReaderSettings()
    text_study: TextStudySettings = TextStudySettings()
    look: LookSettings = LookSettings()
    sift: SiftSettings = SiftSettings()
    vocabulary: VocabularySettings = VocabularySettings()
    embedding: EmbeddingSettings = EmbeddingSettings()
    names: NameSettings = NameSettings()
    bigrams: BigramSettings = BigramSettings()
    svm: SvmSettings = SvmSettings()
    degrade: DegradeSettings = DegradeSettings()
    splits: SplitSettings = SplitSettings()
    recogniser: RecogniserSettings = RecogniserSettings()
    surf: SurfSettings = SurfSettings()
    dictionary: DictionarySettings = DictionarySettings()
    lattice: LatticeSettings = LatticeSettings()
    finder: FinderSettings = FinderSettings()
    symbol_study: SymbolStudySettings = SymbolStudySettings()

    def but(self, **changes: Any) -> Self:
        """A copy with other values, given as a dict for each section."""
        return self.model_copy(
            update={name: getattr(self, name).but(**values) for name, values in changes.items()}
        )

    def only(self, keys: Iterable[str]) -> Self:
        """A copy with only some sections or section.keys, so that reading another is an error."""
        wanted: dict[str, list[str]] = {}
        for section, _, key in (key.partition(".") for key in keys):
            wanted.setdefault(section, []).extend([key] if key else vars(getattr(self, section)))
        parts = {name: getattr(self, name).keeping(kept) for name, kept in wanted.items()}
        return self.model_copy(update=parts).keeping(wanted)

    @property
    def feature(self) -> str:
        """The photographs' look, with "auto" resolved."""
        if self.look.feature != "auto":
            return self.look.feature
        return "embedding" if self.embedding.model else "pyramid"

    def components(self) -> list[tuple[str, str]]:
        """The package and the name of each component that is named."""
        return [
            (COMPONENTS[key], self.feature if name == "auto" else name)
            for key, value in self.flat().items()
            if key in COMPONENTS
            for name in ([value] if isinstance(value, str) else value)
        ]

    def flat(self) -> dict[str, Any]:
        """Each value under its dotted key, as DVC names it."""
        return {
            f"{name}.{key}": value
            for name, section in vars(self).items()
            if name != "study"
            for key, value in section.model_dump(mode="json").items()
        }

    def changes(self) -> dict[str, Any]:
        defaults = Params().flat()
        return {key: value for key, value in self.flat().items() if value != defaults[key]}


def read_yaml(path: Path, comments: bool = False) -> Any:
    """With DVC's own parser, to which 1e-3 is a number. PyYAML would read it as text."""
    try:
        return YAML(typ="rt" if comments else "safe").load(load_text(path))
    except YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise InputError(
            f"{path}, line {mark.line + 1 if mark else 1}: {getattr(error, 'problem', error)}"
        ) from error


def load_params(path: Path = Path("params.yaml")) -> Params:
    return validate(migrate(read_yaml(path)), str(path))


def migrate(values: Any) -> Any:
    """Bring the values of an earlier release up to date, in place."""
    if not isinstance(values, dict):
        return values
    if isinstance(photos := values.get("photos"), dict) and "literal" in photos:
        photos["choices"] = photos.pop("literal")
    if isinstance(study := values.get("text_study"), dict) and "folds" in study:
        values.setdefault("forest", {})["folds"] = study.pop("folds")
    for name, key in (("scenes", "path"), ("photos", "path"), ("symbols", "train")):
        section, earlier = values.get(name), f"data/demo/{name}"
        # The demo was generated there. A folder that is there now is the user's.
        if isinstance(section, dict) and section.get(key) == earlier and not Path(earlier).exists():
            section[key] = f"{GENERATED}/{name}"
    return values


def validate(values: Any, source: str) -> Params:
    try:
        params = Params.model_validate(values)
    except ValidationError as error:
        raise InputError(f"{source}: {_explain(error.errors()[0])}") from error
    if params.splits.train >= params.degrade.images:
        raise InputError(
            f"{source}: splits.train must be below degrade.images, or no symbol is left to test"
        )
    return params


def _explain(fault: Any) -> str:
    key = ".".join(map(str, fault["loc"])) or "the file"
    if fault["type"] == "extra_forbidden":
        known = Params().model_dump()
        for part in fault["loc"][:-1]:
            known = known[part]
        close = difflib.get_close_matches(str(fault["loc"][-1]).lower(), known, 1, 0)
        return f"{key} is not a parameter; did you mean {close[0]}?"
    shapes = {"model_type": "lines of key: value", "tuple_type": "a list, such as [1, 2]"}
    if fault["type"] in shapes:
        return f"{key} should be {shapes[fault['type']]}"
    rule = fault["msg"].removeprefix("Value ").split(" ", 1)[1]
    return f"{key} is {fault['input']!r}, but {rule}"
