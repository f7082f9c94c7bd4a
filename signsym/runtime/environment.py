"""The programs and libraries that results depend on. Quick to import: every run asks first."""

import shutil
import subprocess
import sys
from importlib import metadata

from signsym.base import InputError

BEST = '"rapidocr>=3.10,<4" onnxruntime torch transformers'  # as in pyproject.toml
LIBRARIES = (
    "numpy",
    "scipy",
    "numba",
    "scikit-learn",
    "scikit-image",
    "opencv-contrib-python-headless",
    "pillow",
    "pandas",
    "matplotlib",
)


def library_versions(names: tuple[str, ...] = LIBRARIES) -> dict[str, str]:
    return {name: metadata.version(name) for name in names}


def require_best(*names: str) -> dict[str, str]:
    """The versions of some packages of the `best` extra."""
    try:
        return library_versions(names)
    except metadata.PackageNotFoundError as error:
        raise InputError(
            f"this needs the best extra: run {sys.executable} -m pip install {BEST}"
        ) from error


def require_reader(engine: str, language: str) -> dict[str, str]:
    if engine == "ppocr":
        return require_best("rapidocr", "onnxruntime")
    return {"tesseract": require_tesseract(language)}


def require_embedder(model: str) -> dict[str, str]:
    return require_best("torch", "transformers") if model else {}


def require_tesseract(language: str) -> str:
    """Tesseract's version, once it is known to have each language of "eng+deu"."""
    mac = sys.platform == "darwin"
    install = "brew install tesseract" if mac else "sudo apt-get install tesseract-ocr"
    if not shutil.which("tesseract"):
        raise InputError(f"Tesseract is not installed: run {install}")
    version, languages = (
        subprocess.run(
            ["tesseract", flag],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        ).stdout
        for flag in ("--version", "--list-langs")
    )
    installed = languages.splitlines()[1:]
    for name in language.split("+"):
        if name not in installed:
            package = "lang" if mac else name.lower().replace("_", "-")
            raise InputError(
                f"Tesseract has no language {name!r} (it has {', '.join(installed)}): run "
                f"{install}-{package}"
            )
    return version.split()[1]
