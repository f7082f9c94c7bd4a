"""A pretrained image model, such as SigLIP 2, in place of SIFT. Part of the `best` extra."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import cv2
import numpy as np

from signsym.base import Array, InputError
from signsym.config.photos import EmbeddingSettings
from signsym.io.images import Source, load_image
from signsym.photos.features import Feature
from signsym.photos.hub import BY_CLASS_TOKEN, WITH_TEXT, family_of, load, revision_of
from signsym.runtime.environment import require_best
from signsym.runtime.parallel import in_batches

IMAGENET = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)  # its colours' mean and deviation
LARGEST = 1024  # pixels; a photograph is shrunk to this before the model's own preprocessing


class Look(Feature):
    def require(self) -> dict[str, str]:
        settings = self.params.embedding
        if not settings.model:
            raise InputError("set embedding.model, for instance to facebook/dinov2-small")
        versions = require_best("torch", "transformers")
        family_of(settings)
        return versions | {"embedding": revision_of(settings)}

    def describe(self, images: list[Source], vocabularies: Sequence[Array]) -> list[list[Array]]:
        return [[embed(image, self.params.embedding)] * len(vocabularies) for image in images]

    def understand(self, texts: Sequence[str]) -> Array | None:
        settings, distinct = self.params.embedding, sorted(set(texts) - {""})
        if family_of(settings) not in WITH_TEXT:
            return None
        found = in_batches(
            partial(embed_texts, settings=settings), distinct or ["."], "meanings", size=64
        )
        vectors = dict(zip(distinct or ["."], found, strict=True))
        nothing = np.zeros_like(next(iter(vectors.values())))
        return np.array([vectors.get(text, nothing) for text in texts])


def embed(source: Source, settings: EmbeddingSettings) -> Array:
    """The model's embedding, its class token, or the mean of its last layer, as a unit vector."""
    import torch

    model, family = load(settings, "Model"), family_of(settings)
    pixels = torch.from_numpy(_pixels(source, settings)).to(model.device, model.dtype)
    # These must be told that the size is not the one they were trained at.
    resized = settings.side and family in ("vit", "deit", "beit", *WITH_TEXT)
    options = {"interpolate_pos_encoding": True} if resized else {}
    with torch.inference_mode():
        if family in WITH_TEXT:
            return _unit(model.get_image_features(pixel_values=pixels, **options).pooler_output)[0]
        states = model(pixel_values=pixels, **options).last_hidden_state
        if family in BY_CLASS_TOKEN:
            return _unit(states[:, 0])[0]
        return _unit(states.mean(1) if states.ndim == 3 else states.mean((2, 3)))[0]


def embed_texts(texts: list[str], settings: EmbeddingSettings) -> list[Array]:
    """Unit vectors, which lie near those of the images that they describe."""
    import torch

    model, vectors = load(settings, "Model"), []
    length = model.config.text_config.max_position_embeddings
    # SigLIP was trained on lower case, padded to its full length and without a mask.
    tokens = load(settings, "Tokenizer")(
        [text.lower() for text in texts], padding="max_length", max_length=length, truncation=True
    )["input_ids"]
    with torch.inference_mode():
        for some in torch.tensor(tokens, device=model.device).split(8):
            vectors += list(_unit(model.get_text_features(input_ids=some).pooler_output))
    return vectors


def _pixels(source: Source, settings: EmbeddingSettings) -> Array:
    """By the model's own preprocessing; or, with a `side`, the whole photograph in its shape."""
    from PIL import Image

    if not settings.side:
        image = Image.fromarray(load_image(source, LARGEST))
        return np.array(load(settings, "ImageProcessor")(image)["pixel_values"], np.float32)
    config, whole = load(settings, "Model").config, load_image(source, 2 * settings.side)
    config = getattr(config, "vision_config", config)
    patch = getattr(config, "patch_size", 32)
    aspect = np.clip(whole.shape[1] / whole.shape[0], 1 / 4, 4)
    size = [max(1, round(settings.side * aspect**power / patch)) * patch for power in (0.5, -0.5)]
    way = cv2.INTER_AREA if size[0] < whole.shape[1] else cv2.INTER_CUBIC
    mean, deviation = np.array(_colours(settings), np.float32)
    pixels = (cv2.resize(whole, size, interpolation=way) / np.float32(255) - mean) / deviation
    return pixels.transpose(2, 0, 1)[None].copy()


def _colours(settings: EmbeddingSettings) -> Any:
    if settings.colours == "imagenet":
        return IMAGENET
    processor = load(settings, "ImageProcessor")
    return processor.image_mean, processor.image_std


def _unit(tensor: Any) -> Array:
    rows = tensor.float().cpu().numpy()
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)
