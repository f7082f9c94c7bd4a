"""Put the gate to the test: python -m tools.plant_bugs [STAGE...]

Each bug is planted alone in a scratch copy of a recorded study, whose gate must then fail on a
number or a verdict, in both modes. Exits with 1 if one gets through.
"""

import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from signsym.experiments import gate
from signsym.experiments.record import Record, read_record
from signsym.experiments.run import Run
from tools.projects import ROOT, dvc, scratch_project


class Bug(NamedTuple):
    what: str
    file: str  # in signsym/
    right: str
    wrong: str


# The demo has too few scenes to show a small loss in reading. Each is gated so in CI.
STUDIES = {"score_characters": "real", "photo_metrics": "demo", "symbol_metrics": "demo"}
BUGS = {  # by the stage whose numbers are checked
    "score_characters": [
        Bug("All-digit words are dropped", "text/words.py", "any(c.isalnum()", "any(c.isalpha()"),
        Bug("Only bright text is found", "text/background.py", "255 - plane\n", "plane\n"),
        Bug("Boxes keep OCR's scale", "text/ocr.py", "word.scaled(1 / scale)", "word"),
        Bug("Lines are never read again", "text/ocr.py", "read(again + turned)", "read(turned)"),
    ],
    "photo_metrics": [
        Bug("Text is not normalised", "photos/kernels.py", 'normalize(bags, norm="l1")', "bags"),
        Bug("Bigrams are single letters", "photos/bigrams.py", "else (2,)", "else (1,)"),
        Bug("SIFT uses half of its directions", "photos/sift.py", "4 / np.pi", "2 / np.pi"),
    ],
    "symbol_metrics": [
        Bug("x and y are swapped", "symbols/points.py", "arctan2(y, x)", "arctan2(x, y)"),
        Bug("Windows share their words", "symbols/bag.py", " + i * len(index.words)", ""),
        Bug("Noise is not removed", "symbols/normalisation.py", "(denoise(ink))", "(ink)"),
        Bug(
            "Test symbols are trained on",
            "experiments/galois/protocol.py",
            "sets[source][trains], tests",
            "sets[source], tests",
        ),
    ],
}


def faults(project: Path, study: str, stage: str) -> list[list[gate.Fault]]:
    """Those of the exact mode, and those of the tolerant one."""
    dvc(project, "repro", stage)
    recorded, now = read_record(ROOT / "reports" / study), Record.of(Run(project, [stage]))
    return [gate.judge(recorded, now, study, exact).faults for exact in (True, False)]


def is_caught(bug: Bug, project: Path, study: str, stage: str) -> bool:
    file = project / "signsym" / bug.file
    source = file.read_text()
    file.write_text(source.replace(bug.right, bug.wrong))
    exact, tolerant = faults(project, study, stage)
    file.write_text(source)
    first = "{}: {} became {}".format(*tolerant[0]) if tolerant else "MISSED"
    print(f"{bug.what} | {len(exact)} exact | {len(tolerant)} tolerant | {first}", flush=True)
    return bool(exact and tolerant)


def plant(stage: str) -> list[bool]:
    """Whether each of a stage's bugs is caught."""
    study = STUDIES[stage]
    with tempfile.TemporaryDirectory() as folder:
        project = scratch_project(study, Path(folder))
        if any(faults(project, study, stage)):
            sys.exit(f"{stage} differs from its record without any bug: record {study} again")
        return [is_caught(bug, project, study, stage) for bug in BUGS[stage]]


if __name__ == "__main__":
    caught = [found for stage in sys.argv[1:] or BUGS for found in plant(stage)]
    print(f"Caught {sum(caught)} of {len(caught)} in both modes")
    sys.exit(not all(caught))
