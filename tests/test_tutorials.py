"""Both tutorials, word for word, from a wheel in a new environment."""

import os
import re
import sys

import pytest

from signsym.io.files import write_whole
from tests.helpers import BIN, ROOT, run

pytestmark = pytest.mark.xdist_group("tutorials")


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    venv = tmp_path_factory.mktemp("installed") / "venv"
    run(BIN / "uv", "venv", "--python", sys.executable, venv)
    pinned = "--constraint", ROOT / "requirements.txt"
    run(BIN / "uv", "pip", "install", "--compile-bytecode", "--python", venv, *pinned, ROOT)
    return f"{venv / 'bin'}:{os.environ['PATH']}"


def follow(page, folder, path):
    """What its shell and Python blocks print. A block that starts with a file's name is saved."""
    script = []
    blocks = re.findall(r"```(sh|python)\n(.*?)```", (ROOT / "docs" / page).read_text(), re.S)
    for language, code in blocks:
        named = re.match(r"# (\w+\.py)\n", code)
        command = f"cat > {named[1]}" if named else "python"
        script.append(code if language == "sh" else f"{command} <<'END'\n{code}END")
    write_whole(folder / "script", "\n".join(script))
    return run("sh", "-e", "script", cwd=folder, PATH=path).stdout


def test_the_practitioners_tutorial(installed, tmp_path):
    printed = follow("using.md", tmp_path, installed)
    assert re.search(r"new/pharmacy.jpg +pharmacy ", printed)
    assert re.search(r"plans/sheet0.png +bell +\d\n", printed)
    assert (tmp_path / "examples/again.model").is_file()


def test_the_researchers_tutorial(installed, tmp_path):
    printed = follow("research.md", tmp_path, installed)
    assert (tmp_path / "study/reports/latest/index.html").is_file()
    assert (tmp_path / "study/sweep.png").is_file()
    assert "table_IV.rings:describe" in printed and "Mode: exact" in printed
