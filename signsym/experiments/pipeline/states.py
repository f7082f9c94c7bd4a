"""Each stage's fingerprint: the present state of its code, its programs and its data."""

import json
from pathlib import Path
from typing import Any

from signsym.config.params import Params, load_params
from signsym.experiments.pipeline.fingerprints import code_of, digest
from signsym.experiments.pipeline.outside import data_of, link_inputs
from signsym.experiments.pipeline.stage import declared, inputs_of
from signsym.io.packs import write_json
from signsym.photos.features import feature
from signsym.runtime.environment import language_files, library_versions, require_tesseract
from signsym.symbols.finders import finder
from signsym.text.readers import engine


def write_fingerprints(folder: Path) -> None:
    params = load_params()
    link_inputs(params)  # a user's module may have come to import another
    folder.mkdir(parents=True, exist_ok=True)
    for name, state in fingerprints(params).items():
        write_json(folder / f"{name}.json", state)


def fingerprints(params: Params) -> dict[str, dict[str, Any]]:
    """That of a stage with metrics sums up every stage before it, whatever the machine."""
    stages, libraries, versions = declared(), library_versions(), _versions(params)
    data = {key: digest(path) for key, path in data_of(params).items()}
    found: dict[str, dict[str, Any]] = {}
    origins: dict[str, str] = {}
    for name, entry in stages.items():
        listed = entry.get("params", ())
        own = params.only(listed)
        code = digest(*code_of(name, own))
        used = {key: value for key, value in data.items() if key.partition(".")[0] in listed}
        earlier = [origins[stage] for stage in inputs_of(entry)]
        origins[name] = digest(text=json.dumps([code, used, own.flat(), earlier]))
        programs = {k: v for section in listed for k, v in versions.get(section, {}).items()}
        found[name] = (
            {"made from": origins[name]}
            if "metrics" in entry
            else {"code": code, "data": used, "versions": libraries | programs}
        )
    return found


def _versions(params: Params) -> dict[str, dict[str, str]]:
    """Of what each section of the parameters calls for. What is missing is an error."""
    language, weights = params.ocr.language, Path(params.embedding.model)
    ocr = require_tesseract(language) | {"its languages": digest(*language_files(language))}
    local = {"weights": digest(weights)} if params.embedding.model and weights.is_dir() else {}

    def of_readers(*names: str) -> dict[str, str]:
        needs = (engine(name).require(params.but(reader={"engine": name})) for name in names)
        return {k: version for need in needs for k, version in need.items() if k not in ocr}

    return {
        "ocr": ocr,
        "reader": of_readers(params.reader.engine),
        "text_study": of_readers(*params.text_study.readers),
        "finder": finder(params).require(),
        "look": feature(params).require() | local,
    }
