"""Check parameters, data and programs before any result is touched, and let DVC watch them."""

from pathlib import Path

from ruamel.yaml import YAML

from signsym.config.params import load_params, read_yaml
from signsym.experiments.pipeline.outside import link_inputs
from signsym.experiments.pipeline.stage import Stage


def main(stage: Stage) -> None:
    params = load_params()
    # DVC stops at a section that is absent, as the newer ones are from an earlier release's file.
    if missing := [name for name, _ in params if name not in read_yaml(Path("params.yaml"))]:
        with Path("params.yaml").open("a", encoding="utf-8") as file:
            file.write("\n")
            YAML().dump(params.model_dump(mode="json", include=set(missing)), file)
        print(f"params.yaml: added {', '.join(missing)}, with their default values")
    link_inputs(params)
