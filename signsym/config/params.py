"""params.yaml as a whole: read, validated, and overlaid with profiles."""

import difflib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, ValidationError
from ruamel.yaml import YAML, YAMLError

from signsym.base import InputError
from signsym.config.data import DemoSettings, PhotoSlot, SceneSlot, SymbolSlot
from signsym.config.photos import (
    BigramSettings,
    EmbeddingSettings,
    SiftSettings,
    SvmSettings,
    VocabularySettings,
)
from signsym.config.settings import Settings
from signsym.config.symbols import (
    DegradeSettings,
    DictionarySettings,
    LatticeSettings,
    SplitSettings,
    SurfSettings,
    SymbolSettings,
    SymbolStudySettings,
)
from signsym.config.text import (
    BackgroundSettings,
    FeatureSettings,
    ForestSettings,
    LineSettings,
    OcrSettings,
    ReaderSettings,
    ReadSettings,
    TextStudySettings,
)
from signsym.io.files import load_text

Changes = Mapping[str, Mapping[str, Any]]  # by section, as in params.yaml

# A stage may take several sections as one argument. The type's other sections keep their defaults.
GROUPS: dict[str, tuple[type[Settings], tuple[str, ...]]] = {
    "isolating": (ReadSettings, ("features", "background", "lines")),
    "paper_reading": (ReadSettings, ("features", "background", "lines", "ocr")),
    "reading": (ReadSettings, tuple(ReadSettings.model_fields)),
    "recognising": (SymbolSettings, tuple(SymbolSettings.model_fields)),
}

PACKAGE = Path(__file__).parent.parent
# The wheel carries the pipeline's files; a checkout or a project has them beside the package.
PIPELINE = PACKAGE / "pipeline" if (PACKAGE / "pipeline").is_dir() else PACKAGE.parent


class Params(Settings):
    study: Annotated[str, Field(pattern=r"^\w[\w.-]*$")] = "demo"
    demo: DemoSettings = DemoSettings()
    scenes: SceneSlot = SceneSlot()
    photos: PhotoSlot = PhotoSlot()
    symbols: SymbolSlot = SymbolSlot()
    features: FeatureSettings = FeatureSettings()
    forest: ForestSettings = ForestSettings()
    background: BackgroundSettings = BackgroundSettings()
    lines: LineSettings = LineSettings()
    ocr: OcrSettings = OcrSettings()
    reader: ReaderSettings = ReaderSettings()
    text_study: TextStudySettings = TextStudySettings()
    sift: SiftSettings = SiftSettings()
    vocabulary: VocabularySettings = VocabularySettings()
    embedding: EmbeddingSettings = EmbeddingSettings()
    bigrams: BigramSettings = BigramSettings()
    svm: SvmSettings = SvmSettings()
    degrade: DegradeSettings = DegradeSettings()
    splits: SplitSettings = SplitSettings()
    surf: SurfSettings = SurfSettings()
    dictionary: DictionarySettings = DictionarySettings()
    lattice: LatticeSettings = LatticeSettings()
    symbol_study: SymbolStudySettings = SymbolStudySettings()

    def group(self, name: str) -> Any:
        kind, sections = GROUPS[name]
        return kind(**{section: getattr(self, section) for section in sections})

    def reading(self) -> ReadSettings:
        return self.group("reading")

    def flat(self) -> dict[str, Any]:
        """Each value under its dotted key, as DVC names it."""
        sections = self.model_dump(mode="json", exclude={"study"})
        return {
            f"{name}.{key}": value
            for name, section in sections.items()
            for key, value in section.items()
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
    return validate(read_yaml(path), str(path))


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


def overlay(values: Any, profiles: Iterable[str]) -> Any:
    """Lay each profile over `values`, in place. Their names, joined, name the study."""
    profiles = list(profiles)
    for name in profiles:
        known = sorted(path.stem for path in (PIPELINE / "profiles").glob("*.yaml"))
        if name not in known:
            raise InputError(f"there is no profile {name!r}: choose from {', '.join(known)}")
        for section, changes in read_yaml(
            PIPELINE / "profiles" / f"{name}.yaml", comments=True
        ).items():
            values[section].update(changes)
    if profiles:
        values["study"] = "-".join(profiles)
    return values


def with_profiles(profiles: str | Iterable[str] = (), changes: Changes | None = None) -> Params:
    """The defaults under some profiles and then `changes`, whatever a params.yaml nearby says."""
    values = overlay(Params().model_dump(), [profiles] if isinstance(profiles, str) else profiles)
    for name, section in (changes or {}).items():
        values[name] = {**values.get(name, {}), **section}
    return validate(values, "settings")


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
    return f"{key} is {fault['input']!r}, but {fault['msg'].split(' ', 1)[1]}"
