import shutil
import sys

from tests.helpers import ROOT, run

SCRIPT = """
from signsym.runtime.startup import share_compiled_code
share_compiled_code()
from signsym.loops import answer
print(answer(), len(answer.stats.cache_hits))
"""
LOOPS = """
from numba import njit
from signsym.numbers import N

@njit(cache=True)
def answer():
    return N
"""


def test_copies_share_compiled_code_unless_a_constant_that_it_imports_differs(tmp_path):
    printed = []
    for name, number in (("a", 1), ("b", 1), ("c", 2)):
        shutil.copytree(ROOT / "signsym/runtime", tmp_path / name / "signsym/runtime")
        for file, code in (("__init__", ""), ("loops", LOOPS), ("numbers", f"N = {number}")):
            (tmp_path / name / f"signsym/{file}.py").write_text(code)
        cache = str(tmp_path / "cache")
        done = run(sys.executable, "-c", SCRIPT, cwd=tmp_path / name, XDG_CACHE_HOME=cache)
        printed.append(done.stdout.split())
    assert printed == [["1", "0"], ["1", "1"], ["2", "0"]]
