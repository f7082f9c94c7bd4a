"""Run a stage, so that its output appears whole or not at all, and an interrupted one resumes."""

import importlib
import shutil
import sys
from pathlib import Path

from signsym.config.params import load_params
from signsym.experiments.pipeline.fingerprints import code_of, digest
from signsym.experiments.pipeline.stage import WORK, Stage, declared, inputs_of


def run(name: str) -> None:
    entry = declared()[name]
    params = load_params().only(entry.get("params", ()))
    inputs = {earlier: WORK / earlier for earlier in inputs_of(entry)}
    script, code = importlib.import_module(f"stages.{name}"), code_of(name, params)
    scratch = WORK / ".unfinished" / name
    rests_on = [*inputs.values(), *code, WORK / "take_fingerprints" / f"{name}.json"]
    attempt = scratch / digest(*rests_on, text=repr(params.flat()))
    for stale in {*scratch.glob("*"), attempt / "out"} - {attempt}:
        shutil.rmtree(stale, ignore_errors=True)
    (attempt / "out").mkdir(parents=True)
    if parallel := sys.modules.get("signsym.runtime.parallel"):
        parallel.keep_checkpoints(attempt)
    script.main(Stage(params, inputs, attempt / "out"))
    if "metrics" in entry:  # their folder is in git, and not ours alone
        folder = Path(*entry["metrics"][0]).parent
        folder.mkdir(parents=True, exist_ok=True)
        for file in (attempt / "out").iterdir():
            shutil.move(file, folder / file.name)
    else:
        (out,) = entry["outs"]
        publish(attempt / "out", Path(out) if isinstance(out, str) else Path(*out))
    shutil.rmtree(scratch)


def publish(made: Path, out: Path) -> None:
    if not any(made.iterdir()):  # DVC would warn of an empty folder on every run
        (made / "nothing.txt").write_text("Not applicable with these parameters.\n")
    shutil.rmtree(out, ignore_errors=True)
    out.parent.mkdir(parents=True, exist_ok=True)
    shutil.move(made, out)


def refresh() -> None:
    from signsym.experiments.pipeline.states import write_fingerprints  # a stage needs none of it

    write_fingerprints(WORK / "take_fingerprints")
