"""Other values than the defaults: profiles, which stack, and changes to single parameters."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, YAMLError

from signsym.base import InputError
from signsym.config.params import PIPELINE, Params, migrate, read_yaml, validate

Changes = Mapping[str, Any]  # by section, as in params.yaml
Profile = str | Path  # a name, or a YAML file


def with_profiles(
    profiles: Profile | Iterable[Profile] = (),
    changes: Changes | None = None,
    base: Params | None = None,
) -> Params:
    """`base` or the defaults, whatever a params.yaml nearby says, under profiles and changes.

    >>> with_profiles("smoke", {"forest": {"seed": 1}}).forest.trees
    10
    """
    names = [profiles] if isinstance(profiles, Profile) else profiles
    return validate(overlay((base or Params()).model_dump(), names, changes), "settings")


def overlay(values: Any, profiles: Iterable[Profile], changes: Changes | None = None) -> Any:
    """Lay each profile and then `changes` over `values`, in place. The profiles name the study."""
    files = [_file(str(profile)) for profile in profiles]
    for file in files:
        _update(values, read_yaml(file, comments=True) or {}, str(file))
    if files:
        values["study"] = "-".join(re.sub(r"^\W|[^\w.-]", "_", file.stem) for file in files)
    _update(values, changes or {}, "settings")
    return values


def assigned(assignments: Iterable[str]) -> dict[str, Any]:
    """Changes from the command line. Values are YAML.

    >>> assigned(["surf.scales=[3, 6]", "surf.root=false"])
    {'surf': {'scales': [3, 6], 'root': False}}
    """
    changes: dict[str, Any] = {}
    defaults = Params().flat()
    for assignment in assignments:
        key, equals, text = (part.strip() for part in assignment.partition("="))
        section, _, name = key.partition(".")
        if not equals or not (name or key == "study"):
            raise InputError(f"--set {assignment}: write SECTION.KEY=VALUE, as in forest.trees=50")
        try:
            is_text = isinstance(defaults.get(key, ""), str)  # a folder may be named 2024
            value = text if is_text else YAML(typ="safe").load(text)
        except YAMLError as error:
            raise InputError(f"--set {assignment}: the value is not YAML") from error
        changes[section] = {**changes.get(section, {}), name: value} if name else value
    return changes


def _file(profile: str) -> Path:
    if profile.lower().endswith((".yaml", ".yml")):
        return Path(profile)
    known = {path.stem: path for path in sorted((PIPELINE / "profiles").glob("*.yaml"))}
    if profile not in known:
        raise InputError(
            f"there is no profile {profile!r}: choose from {', '.join(known)}, or give FILE.yaml"
        )
    return known[profile]


def _update(values: Any, changes: Any, source: str) -> None:
    if not isinstance(changes, Mapping):
        raise InputError(f"{source} should be sections of key: value, as in params.yaml")
    copied = {
        name: dict(section) if isinstance(section, Mapping) else section
        for name, section in changes.items()
    }
    for name, section in migrate(copied).items():
        if isinstance(section, dict) and isinstance(values.get(name), dict):
            values[name].update(section)
        else:
            values[name] = section
