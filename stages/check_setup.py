"""Check parameters, data and programs before any result is touched, and let DVC watch them."""

from pathlib import Path

from signsym.config.params import load_params, migrate, read_yaml
from signsym.experiments.pipeline.outside import link_inputs
from signsym.experiments.pipeline.stage import Stage
from signsym.experiments.project_params import assign, dumped, flat
from signsym.io.files import write_whole


def main(stage: Stage) -> None:
    path = Path("params.yaml")
    params, written = load_params(path), migrate(read_yaml(path, comments=True))
    present = flat(written)
    # DVC stops at a parameter that is absent, as the newer ones are from an earlier release's file.
    if missing := {key: v for key, v in params.flat().items() if key not in present}:
        assign(written, missing)
        write_whole(path, dumped(written))
        print(f"params.yaml: added {', '.join(missing)}, with their default values")
    link_inputs(params)
