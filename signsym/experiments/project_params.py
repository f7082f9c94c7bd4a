"""A project's params.yaml: today's defaults, under its profiles, under its user's own values."""

import io
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap

from signsym.config.params import PIPELINE, read_yaml
from signsym.config.profiles import overlay

Flat = dict[str, Any]  # values under dotted keys
Stack = dict[str, Any]  # profiles by name, in order: a user's file's values, or None if built in


def stack_of(profiles: Iterable[str]) -> Stack:
    """A user's file is remembered by its values, as it may be gone at the next update."""
    stack: Stack = {}
    for profile in profiles:
        values = overlay({}, [profile])
        name = values.pop("study")
        stack[name] = values if Path(profile).suffix else None
    return stack


def under(values: Any, stack: Stack) -> Any:
    """Lay the profiles over `values`, in place. They name the study."""
    for name, own in stack.items():
        overlay(values, [name] if own is None else [], own)
    if stack:
        values["study"] = "-".join(stack)
    return values


def defaults() -> Any:
    """Today's params.yaml, with its comments."""
    return read_yaml(PIPELINE / "params.yaml", comments=True)


def flat(values: Mapping[str, Any]) -> Flat:
    """Each value under its dotted key.

    >>> flat({"study": "demo", "forest": {"trees": 10}})
    {'study': 'demo', 'forest.trees': 10}
    """
    found: Flat = {}
    for name, section in values.items():
        if isinstance(section, Mapping):
            found |= {f"{name}.{key}": value for key, value in section.items()}
        else:
            found[str(name)] = section
    return found


def differing(values: Flat, earlier: Flat) -> Flat:
    """The values that are new or changed."""
    return {key: value for key, value in values.items() if (key, value) not in earlier.items()}


def assign(values: Any, changes: Flat) -> None:
    """Set values under their dotted keys, in place."""
    for key, value in changes.items():
        name, _, inner = key.partition(".")
        if inner and not isinstance(values.get(name), dict):
            values[name] = CommentedMap()
        (values[name] if inner else values)[inner or name] = value


def rewrite(theirs: Any, values: Any) -> None:
    """Give a user's document the keys and values of another, in place, keeping its comments."""
    for key in [key for key in theirs if key not in values]:
        del theirs[key]
    for position, (key, value) in enumerate(values.items()):
        if isinstance(value, dict) and isinstance(theirs.get(key), CommentedMap):
            rewrite(theirs[key], value)
        elif key not in theirs:
            # The next section's heading hangs on the last key, so that one stays last.
            note = values.ca.items.get(key, [None] * 3)[2]
            comment = note.value.split("\n")[0] if note else ""
            theirs.insert(max(0, min(position, len(theirs) - 1)), key, value, comment or None)
        elif theirs[key] != value:
            theirs[key] = value


def dumped(values: Any) -> bytes:
    """The text of a params.yaml."""
    text, writer = io.BytesIO(), YAML()
    writer.width, writer.default_flow_style = 200, None  # a list stays on one line
    writer.dump(values, text)
    return text.getvalue()
