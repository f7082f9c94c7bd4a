"""Write docs/reference.md from the code: python -m tools.reference"""

import inspect
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import signsym
import signsym.lattice
from signsym.cli import COMMANDS
from signsym.experiments.metrics import HEADLINES, MEANINGS, PAPER_TABLES

ROOT = Path(__file__).parent.parent
PAGE = ROOT / "docs" / "reference.md"
METHODS = "fit predict predict_proba explain find read save load".split()


def commands() -> Iterator[str]:
    yield "## Commands"
    for name in COMMANDS:
        command = Path(sys.executable).with_name("signsym"), name, "--help"
        printed = subprocess.check_output(command, text=True, env=os.environ | {"COLUMNS": "80"})
        yield f"### signsym {name}\n\n```text\n{printed}```"


def parameters() -> Iterator[str]:
    yield "## Parameters"
    yield "Set one in a project's `params.yaml`, with `--set SECTION.KEY=VALUE`, or in a profile."
    yield f"```yaml\n{(ROOT / 'params.yaml').read_text().partition(chr(10) * 2)[2]}```"


def metrics() -> Iterator[str]:
    yield "## Metrics"
    yield "All are in percent. A key such as `rate_sd` is the deviation over the repeats."
    yield _table(
        ["File in `metrics/`", "Key", ""],
        [
            *(
                [f"`{g}/metrics.json`", f"`{k}`", MEANINGS[k]]
                for g in HEADLINES
                for k in HEADLINES[g]
            ),
            *(
                [f"`{group}/{file}.json`", f"`{file}.ROW.COLUMN`", "Every cell"]
                for group, files in PAPER_TABLES.items()
                for file in files
            ),
        ],
    )


def names() -> Iterator[str]:
    yield "## Python"
    yield "An image is a path, a file's bytes, or a uint8 array: grey, RGB or RGBA."
    for module in (signsym, signsym.lattice):
        for name in sorted(vars(module)["__all__"], key=str.lower):
            found, title = getattr(module, name), f"{module.__name__}.{name}"
            if not callable(found):
                yield f"### {title}\n\n{found:,}"
                continue
            yield f"### {title}\n\n`{name}{_signature(found)}`\n\n{_described(found)}"
            if rows := list(_methods(found)) if inspect.isclass(found) else []:
                yield _table(["Method", ""], rows)


def _methods(kind: type) -> Iterator[list[str]]:
    """Of an estimator, those that users call; its steps are for the pipeline's stages."""
    for name, method in inspect.getmembers(kind, callable):
        ours = getattr(method, "__module__", None) or ""
        wanted = name in METHODS if hasattr(kind, "sections") else name[0] != "_"
        if wanted and ours.startswith("signsym") and inspect.getdoc(method):
            yield [f"`{name}{_signature(method)}`", " ".join(_described(method).split())]


def _signature(function: Any) -> str:
    if inspect.isclass(function) and issubclass(function, Exception):
        return "(message)"
    listed = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    shown = (p.name if p.default is p.empty else f"{p.name}={p.default!r}" for p in listed)
    return f"({', '.join(shown)})"


def _described(found: Any) -> str:
    """Its docstring without the examples, and with its parameters as a list."""
    text = re.split(r"\n+(?:Examples\n|>>> )", inspect.getdoc(found) or "")[0]
    text = re.sub(r"Parameters\n-+\n", "", re.sub(r"Returns\n-+\n", "Returns: ", text))
    return re.sub(r"^([\w, ]+) : ", r"- `\1`: ", text, flags=re.M)


def _table(header: list[str], rows: list[list[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(c.replace("|", "\\|") for c in row) + " |" for row in lines)


def reference() -> str:
    title = (
        "# Reference\n\n[Commands](#commands), [parameters](#parameters), [metrics](#metrics) and "
        "[Python](#python). `python -m tools.reference` writes this page from the code."
    )
    return "\n\n".join([title, *commands(), *parameters(), *metrics(), *names()]) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference())
