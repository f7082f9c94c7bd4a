"""Components by name: a file in the kind's package, or a user's `module:function`."""

import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator

from signsym.base import InputError

PACKAGE = Path(__file__).parent.parent
READERS, FEATURES = "signsym.text.readers", "signsym.photos.features"
DESCRIPTORS, CLASSIFIERS = "signsym.symbols.descriptors", "signsym.symbols.classifiers"
FINDERS = "signsym.symbols.finders"


def is_own(name: str) -> bool:
    """Whether a name is a user's function, and not a built-in component."""
    return ":" in name


def module_of(package: str, name: str) -> str:
    return name.partition(":")[0] if is_own(name) else f"{package}.{name}"


def built_in(package: str, name: str) -> Any:
    return import_module(module_of(package, name))


def own_function(name: str) -> Callable[..., Any]:
    """Import `module:function`, from the installed packages or the current folder."""
    module, _, function = name.partition(":")
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        found = getattr(import_module(module), function, None)
    except ModuleNotFoundError as error:
        raise InputError(
            f"{name}: there is no module {error.name}, installed or in the current folder"
        ) from error
    if not callable(found):
        raise InputError(f"{name}: the module {module} has no function {function}")
    return found


def _names_in(package: str, *also: str) -> AfterValidator:
    def check(name: str) -> str:
        files = PACKAGE.parent.joinpath(*package.split(".")).glob("[!_]*.py")
        known = sorted([*also, *(file.stem for file in files)])
        module, _, function = name.partition(":")
        if name in known or all(part.isidentifier() for part in (*module.split("."), function)):
            return name
        raise ValueError(f"should be one of {', '.join(known)}, or module:function")

    return AfterValidator(check)


ReaderName = Annotated[str, _names_in(READERS)]
FeatureName = Annotated[str, _names_in(FEATURES, "auto")]
DescriptorName = Annotated[str, _names_in(DESCRIPTORS)]
FinderName = Annotated[str, _names_in(FINDERS)]
ClassifierName = Annotated[str, _names_in(CLASSIFIERS)]
