"""What a project needs besides signsym: libraries, and its user's own modules."""

import ast
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

from signsym.base import InputError
from signsym.experiments.project_files import Content, files_below


def pinned_requirements(extra: str = "") -> str:
    """A requirements.txt of all that signsym and one of its extras need, as installed here.

    It leaves out signsym itself, which a project holds, and names no paths or hosts.
    """
    lines, seen, waiting = set(), set(), [("signsym", extra)]
    while waiting:
        name, wanted = waiting.pop()
        if (name, wanted) in seen:
            continue
        seen.add((name, wanted))
        try:
            installed = metadata.distribution(name)
        except metadata.PackageNotFoundError as error:
            if name == "signsym":
                raise InputError("signsym is not installed: install it with pip") from error
            lines.add(name)  # so there is no version to hold it to
            continue
        if name != "signsym":  # a local build's mark, such as +cpu, is not on PyPI
            lines.add(f"{name}=={Version(installed.version).public}")
        for need in map(Requirement, installed.requires or []):
            if not need.marker or need.marker.evaluate({"extra": wanted}):
                waiting += [(canonicalize_name(need.name), part) for part in ("", *need.extras)]
    return "".join(f"{line}\n" for line in sorted(lines))


def own_modules(names: Iterable[str]) -> dict[str, Content]:
    """The files of those modules that lie in the current folder, and of what they import there."""
    files: dict[str, Content] = {}
    waiting = list(names)
    seen = {"signsym", "stages"}
    while waiting:
        top = waiting.pop().partition(".")[0]
        if top in seen:
            continue
        seen.add(top)
        source = Path(f"{top}.py") if Path(f"{top}.py").is_file() else Path(top)
        found = files_below(source, source.name)
        if code := [path for path in found.values() if path.suffix == ".py"]:
            files |= found
            waiting += [name for path in code for name in _imports(path)]
    return files


def _imports(path: Path) -> list[str]:
    try:
        nodes = list(ast.walk(ast.parse(path.read_bytes())))
    except SyntaxError as error:
        raise InputError(f"{path}, line {error.lineno}: {error.msg}") from error
    whole = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    return whole + [str(n.module) for n in nodes if isinstance(n, ast.ImportFrom) and not n.level]
