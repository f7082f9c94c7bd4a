"""The programs and libraries that results depend on. Quick to import: every run asks first."""

import difflib
import hashlib
import os
import platform
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from functools import cache
from importlib import metadata
from pathlib import Path

from signsym.base import InputError
from signsym.runtime.languages import PACKAGES

OCR = '"openvino>=2026.1" "rapidocr>=3.10,<3.11" "wordfreq>=3.1"'  # as in pyproject.toml
BEST = f"{OCR} onnxruntime torch transformers"
MAC = sys.platform == "darwin"
INSTALL = "brew install tesseract" if MAC else "sudo apt-get install tesseract-ocr"
# The variables by which each library can be kept to some of the processor's instructions.
SWITCHES = (
    "OPENBLAS_CORETYPE",
    "NPY_DISABLE_CPU_FEATURES",
    "OPENCV_CPU_DISABLE",
    "OPENCV_IPP",
    "NUMBA_CPU_NAME",
    "NUMBA_CPU_FEATURES",
    "DOTPRODUCT",
)
LIBRARIES = (
    "numpy",
    "scipy",
    "numba",
    "scikit-learn",
    "scikit-image",
    "opencv-contrib-python-headless",
    "pillow",
    "shapely",
    "pandas",
    "matplotlib",
)


def library_versions(names: tuple[str, ...] = LIBRARIES) -> dict[str, str]:
    return {name: metadata.version(name) for name in names}


def version_files() -> Iterator[Path]:
    """The files in which the libraries state their versions. They stay in place on an upgrade."""
    for name in LIBRARIES:
        library = metadata.distribution(name)
        listed = re.findall(
            r"^\w+/(?:__init__|\w*version\w*)\.py(?=,)", library.read_text("RECORD") or "", re.M
        )
        yield from filter(Path.is_file, (Path(str(library.locate_file(file))) for file in listed))


def machine() -> dict[str, str]:
    """What else decides how sums are rounded. With the versions, it is a run's environment."""
    from llvmlite import binding

    switches = [f"{name}={os.environ[name]}" for name in SWITCHES if name in os.environ]
    features = binding.get_host_cpu_features().flatten() + _tesseract("--version")
    return {
        "processor": f"{platform.machine()} {binding.get_host_cpu_name()}",
        "instructions": " ".join([hashlib.sha256(features.encode()).hexdigest()[:8], *switches]),
        "system": " ".join([platform.system(), *platform.libc_ver()]),
        "python": platform.python_version(),
    }


def require_best(*names: str) -> dict[str, str]:
    """The versions of some packages of the `best` extra. Reading needs only its `ocr` part."""
    try:
        return library_versions(names)
    except metadata.PackageNotFoundError as error:
        extra = "ocr" if all(name in OCR for name in names) else "best"
        raise InputError(f"this needs the {extra} extra: {install_extra(extra)}") from error


def install_extra(extra: str) -> str:
    return f"run {sys.executable} -m pip install {OCR if extra == 'ocr' else BEST}"


def require_tesseract(language: str) -> dict[str, str]:
    """Tesseract's version, once it is known to have each language of "eng+deu"."""
    program = shutil.which("tesseract")
    return {"tesseract": _version_with(language, program, os.environ.get("TESSDATA_PREFIX"))}


@cache  # for each program and folder of languages, as asking takes a tenth of a photograph's time
def _version_with(language: str, program: str | None, languages: str | None) -> str:
    language_files(language)
    return _tesseract("--version").split()[1]


def language_files(language: str) -> list[Path]:
    """Tesseract's data for "eng+deu"."""
    heading, *installed = _tesseract("--list-langs").splitlines()
    for name in language.split("+"):
        if name not in installed:
            raise InputError(
                f"Tesseract has no language {name!r} (it has {', '.join(installed)}): "
                + _remedy(name)
            )
    folder = Path(heading.partition('"')[2].rpartition('"')[0])
    return [folder / f"{name}.traineddata" for name in language.split("+")]


def _tesseract(flag: str) -> str:
    if not shutil.which("tesseract"):
        raise InputError(f"Tesseract is not installed: run {INSTALL}")
    return subprocess.run(
        ["tesseract", flag],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
    ).stdout


def _remedy(language: str) -> str:
    name = language.removeprefix("script/")
    if name not in PACKAGES:
        close = difflib.get_close_matches(name.lower(), PACKAGES, 3, 0)
        return f"it goes by names such as {', '.join(close)}"
    return f"run {INSTALL}-lang" if MAC else f"run sudo apt-get install {PACKAGES[name]}"
