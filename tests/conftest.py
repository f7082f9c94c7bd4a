import os
from pathlib import Path

import pytest
from hypothesis import settings

from signsym.runtime.startup import keep_to_avx2

keep_to_avx2()  # as the stages do, whose bytes the tests compare with the library's

from signsym.datasets.demo_symbols import write_symbols  # noqa: E402
from tests.helpers import ROOT, signsym  # noqa: E402

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")
DATA = Path(os.environ.pop("SIGNSYM_DATA", None) or ROOT.parent / "shared" / "data").resolve()
os.environ["SIGNSYM_JOBS"] = "1"  # the tests themselves run side by side


@pytest.fixture(scope="session")
def data():
    if not DATA.is_dir():
        pytest.skip("needs the real data sets: set SIGNSYM_DATA")
    return DATA


@pytest.fixture(scope="session")
def legend(tmp_path_factory):
    """A folder of six ideal drawings."""
    folder = tmp_path_factory.mktemp("legend")
    write_symbols(folder, 6)
    return folder


@pytest.fixture(scope="session")
def symbol_model(legend, tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "legend.model"
    assert "Cross-validated accuracy" in signsym("train", "symbols", legend, "-o", path).stdout
    return path
