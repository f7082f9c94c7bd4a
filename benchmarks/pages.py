"""The pages that the benchmarks write beside their scripts."""

import os
import platform
from pathlib import Path

from signsym.experiments.report.formats import Rows, markdown


def table(rows: Rows) -> str:
    return markdown(rows).replace("\\_", "_")


def write_page(name: str, title: str, command: str, *parts: str) -> None:
    machine = f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}"
    text = "\n\n".join([f"# {title}", f"Written by `{command}` on {machine}.", *parts])
    Path(__file__).with_name(f"{name}.md").write_text(text + "\n")
