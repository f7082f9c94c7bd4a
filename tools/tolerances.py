"""Measure the gate's tolerances: python -m tools.tolerances PROCESSOR STUDY [STAGE...]

It runs a recorded study on the `same` processor or as an `sse` one would, with whichever Tesseract
is first on the PATH, and widens each table's tolerance to twice the largest change. Start from {}
to narrow them.
"""

import os
import sys
import tempfile
from pathlib import Path

from signsym.experiments import gate
from signsym.experiments.record import Record, read_record
from signsym.experiments.run import Run
from signsym.io.packs import read_json, write_json
from tools.projects import ROOT, dvc, scratch_project

LEAST = 1.0  # points, since a few runs do not show the largest change
PROCESSORS: dict[str, dict[str, str]] = {
    "same": {},
    "sse": {
        "OPENBLAS_CORETYPE": "Nehalem",
        "NPY_DISABLE_CPU_FEATURES": "X86_V3 X86_V4 AVX512_ICL AVX512_SPR",
        "OPENCV_CPU_DISABLE": "AVX,AVX2,FMA3,AVX512-SKX",
        "OPENCV_IPP": "sse42",
        "NUMBA_CPU_NAME": "nehalem",
        "NUMBA_CPU_FEATURES": "+sse4.2,+popcnt",
        "DOTPRODUCT": "sse",
    },
}


def measure(processor: str, study: str, stages: list[str], scratch: Path) -> None:
    recorded = read_record(ROOT / "reports" / study)
    project, stages = scratch_project(study, scratch), stages or recorded.stages
    os.environ.update(PROCESSORS[processor])
    dvc(project, "repro", *stages)
    old, new = gate.flat(recorded.numbers), gate.flat(Record.of(Run(project, stages)).numbers)
    moved: dict[str, float] = {}
    for key in filter(old.__contains__, new):
        change = abs(new[key] - old[key]) / max(1, abs(old[key]) / 100)
        moved[gate.kind_of(key)] = max(change, moved.get(gate.kind_of(key), 0))
    measured = read_json(gate.TOLERANCES)
    allowed = measured.setdefault(study, {})
    for kind, change in moved.items():
        print(f"{kind}: moved by {change:.2f}")
        allowed[kind] = round(max(LEAST, 2 * change, allowed.get(kind, 0)), 1)
    write_json(gate.TOLERANCES, measured)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        measure(sys.argv[1], sys.argv[2], sys.argv[3:], Path(folder))
