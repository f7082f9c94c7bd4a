"""What a result rests on beside its inputs and parameters: code, programs and data.

DVC follows no imports and knows no versions. So each stage depends on a small file that lists
these, and that changes only when they do.
"""

import ast
import hashlib
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec, resolve_name
from pathlib import Path

from signsym.config.components import is_own, module_of
from signsym.config.params import Params
from signsym.io.folders import list_files


def digest(*paths: Path, text: str = "") -> str:
    """Of a text, and of the names and contents of files, or of the files in folders."""
    total = hashlib.sha256(text.encode())
    for path in paths:
        for file in filter(Path.is_file, list_files(path) if path.is_dir() else [path]):
            with file.open("rb") as content:
                total.update(bytes(file.relative_to(path)))
                total.update(hashlib.file_digest(content, "sha256").digest())
    return total.hexdigest()[:16]


def code_of(stage: str, params: Params) -> list[Path]:
    """The files of a stage, of the components that it may call, and of all that they import."""
    named = params.components()
    roots = [Path(), *(_root(name) for _, name in named if is_own(name))]
    modules = {f"stages.{stage}", *(module_of(package, name) for package, name in named)}
    files: set[Path] = set()
    while modules:
        module = modules.pop()
        modules |= {module.rpartition(".")[0]} - {""}
        for root in roots:
            base = root.joinpath(*module.split("."))
            file = next(filter(Path.is_file, (base / "__init__.py", base.with_suffix(".py"))), None)
            if file and file not in files and (root == Path() or _is_named(module, named)):
                files.add(file)
                modules.update(_imports(file, module))
    return sorted(files)


def _root(name: str) -> Path:
    """The folder in which a user's module, or its package, is installed."""
    spec = find_spec(name.partition(":")[0].partition(".")[0])
    if not spec or not spec.has_location or Path(str(spec.origin)).parent == Path.cwd():
        return Path()
    root = Path(str(spec.origin)).parents[bool(spec.submodule_search_locations)]
    return Path() if root == Path.cwd() else root


def _is_named(module: str, named: list[tuple[str, str]]) -> bool:
    """Outside the project, only a component's own package is followed."""
    return any(name.replace(":", ".").split(".")[0] == module.split(".")[0] for _, name in named)


@cache
def _imports(file: Path, module: str) -> list[str]:
    package = module if file.stem == "__init__" else module.rpartition(".")[0]
    return list(_imported(ast.parse(file.read_bytes(), file), package))


def _imported(tree: ast.AST, package: str) -> Iterator[str]:
    for node in ast.walk(tree):
        names = []
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), package)
            names = [base, *(f"{base}.{alias.name}" for alias in node.names)]
        if "signsym" in names:  # its public names are imported on first use, from anywhere in it
            names += [".".join(f.with_suffix("").parts) for f in Path("signsym").rglob("[!_]*.py")]
        yield from names
