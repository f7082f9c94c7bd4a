"""Pretrained models from Hugging Face or a folder. Part of the `best` extra.

Neither the hub's code nor a pickle is ever run, since a model file may name any model.
"""

import json
from functools import cache
from pathlib import Path
from typing import Any

from signsym.base import InputError
from signsym.config.photos import EmbeddingSettings

WITH_TEXT = ("siglip", "clip")  # they embed names and sentences beside images
BY_CLASS_TOKEN = ("dinov2", "dinov2_with_registers", "vit", "deit", "beit")
BY_MEAN = ("swin", "swinv2", "convnext", "convnextv2", "resnet", "regnet")
FILES = ["*.json", "model*.safetensors", "*.model", "*.txt"]


@cache
def folder_of(settings: EmbeddingSettings) -> Path:
    """Where the model's files lie. Once they are cached, the network is not asked again."""
    if Path(settings.model).is_dir():
        return Path(settings.model)
    from huggingface_hub import snapshot_download
    from huggingface_hub.errors import HFValidationError

    for cached in (True, False):
        try:
            folder = snapshot_download(
                settings.model,
                revision=settings.revision or None,
                allow_patterns=FILES,
                local_files_only=cached,
            )
        except (OSError, HFValidationError):
            continue
        if not cached or _is_whole(Path(folder)):
            return Path(folder)
    raise InputError(
        f"could not load the model {settings.model!r}: check the name and the network, or give a "
        "local folder"
    )


def _is_whole(folder: Path) -> bool:
    """Another program may have cached only the files that it needed."""
    needed = ["*.safetensors", "config.json", "preprocessor_config.json"]
    if (folder / "config.json").is_file() and b"text_config" in (
        folder / "config.json"
    ).read_bytes():
        needed.append("tokenizer_config.json")
    return all(any(folder.glob(pattern)) for pattern in needed)


def revision_of(settings: EmbeddingSettings) -> str:
    """The commit that a hub model is taken from. A folder has none."""
    return "" if Path(settings.model).is_dir() else folder_of(settings).name


def family_of(settings: EmbeddingSettings) -> str:
    """One of those that are known to give a steady embedding. Any other is refused."""
    folder, known = folder_of(settings), (*WITH_TEXT, *BY_CLASS_TOKEN, *BY_MEAN)
    try:
        family = json.loads((folder / "config.json").read_bytes())["model_type"]
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise InputError(f"{settings.model} has no config.json with a model_type") from error
    if family not in known:
        raise InputError(f"{settings.model} is a {family} model: choose one of {', '.join(known)}")
    if not any(folder.glob("*.safetensors")):
        raise InputError(f"{settings.model} has no safetensors weights: choose a model that has")
    return family


@cache
def load(settings: EmbeddingSettings, part: str) -> Any:
    """Its "Model", "ImageProcessor" or "Tokenizer"."""
    import torch
    import transformers
    from llvmlite.binding import get_host_cpu_features

    family_of(settings)
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    torch.set_num_threads(1)
    options: dict[str, Any] = {"local_files_only": True, "trust_remote_code": False}
    if part == "Model":
        fast = get_host_cpu_features().get("avx512bf16") and family_of(settings) in WITH_TEXT
        options |= {"use_safetensors": True, "dtype": torch.bfloat16 if fast else torch.float32}
    try:
        loaded = getattr(transformers, f"Auto{part}").from_pretrained(
            folder_of(settings), **options
        )
    except (OSError, ValueError) as error:
        raise InputError(
            f"{settings.model} lacks the files of its {part}, or they are damaged"
        ) from error
    if part == "Model":
        return loaded.eval().to("cuda" if torch.cuda.is_available() else "cpu")
    return loaded
