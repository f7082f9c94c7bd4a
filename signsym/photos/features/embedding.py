"""A pretrained image model, such as DINOv2, in place of SIFT. Part of the `best` extra."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import cv2
import numpy as np

from signsym.base import Array, InputError
from signsym.config.photos import EmbeddingSettings
from signsym.io.images import Source, load_image
from signsym.photos.features import Feature
from signsym.runtime.environment import require_best

MEAN, DEVIATION = np.array([[0.485, 0.456, 0.406], [0.229, 0.224, 0.225]], np.float32)  # ImageNet's


class Look(Feature):
    def require(self) -> dict[str, str]:
        if not self.params.embedding.model:
            raise InputError("set embedding.model, for instance to facebook/dinov2-small")
        return require_best("torch", "transformers")

    def describe(self, images: list[Source], vocabularies: Sequence[Array]) -> list[list[Array]]:
        return [[embed(image, self.params.embedding)] * len(vocabularies) for image in images]


def embed(source: Source, settings: EmbeddingSettings) -> Array:
    """The class token, or a convolutional network's pooled output, as a unit vector.

    The whole photograph is shown, in its own proportions: a centre crop would cut signs off.
    """
    import torch

    model, image = _load(settings.model), load_image(source, 2 * settings.side)
    patch = getattr(model.config, "patch_size", 32)
    aspect = np.clip(image.shape[1] / image.shape[0], 1 / 4, 4)
    size = [max(1, round(settings.side * aspect**power / patch)) * patch for power in (0.5, -0.5)]
    pixels = cv2.resize(
        image, size, interpolation=cv2.INTER_AREA if size[0] < image.shape[1] else cv2.INTER_CUBIC
    )
    batch = torch.from_numpy(
        ((pixels / np.float32(255) - MEAN) / DEVIATION).transpose(2, 0, 1)[None].copy()
    )
    # ViT must be told that the size is not the one it was trained at; DINOv2 need not.
    options = (
        {"interpolate_pos_encoding": True}
        if model.config.model_type in ("vit", "deit", "beit")
        else {}
    )
    with torch.inference_mode():
        states = model(pixel_values=batch.to(model.device), **options).last_hidden_state[0]
    vector = (states[0] if states.ndim == 2 else states.mean((1, 2))).float().cpu().numpy()
    return vector / np.linalg.norm(vector)


@cache
def _load(name: str) -> Any:
    import torch
    from transformers import AutoModel, logging

    logging.set_verbosity_error()
    logging.disable_progress_bar()
    torch.set_num_threads(1)
    try:
        # Neither the hub's code nor a pickle is run: a model file may name any model.
        model = AutoModel.from_pretrained(name, trust_remote_code=False, use_safetensors=True)
    except (OSError, ValueError) as error:
        raise InputError(
            f"could not load the model {name!r}: check the name and the network, or give a "
            "local folder"
        ) from error
    return model.eval().to("cuda" if torch.cuda.is_available() else "cpu")
