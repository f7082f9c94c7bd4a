"""Train the detector's word head: python -m tools.word_head data/icdar03 data/icdar15

It learns from the folders' training scenes, in ten minutes on one core and 10 GB. Needs PyTorch.
"""

import sys
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
import torch
from torch.nn import functional
from tqdm import tqdm, trange

from signsym.base import Array
from signsym.datasets.scenes import Scene
from signsym.io.modelfile import write_model
from signsym.text.ppocr import head, networks
from tools.word_scenes import CORE, IGNORED, SIDE, WORD, photographs, square

SQUARES, STEPS, BATCH = 4200, 6000, 6
Example = list[torch.Tensor]  # the features, the target, and where the target is known


class Trainable(torch.nn.ModuleDict):
    """Each convolution is made when it is first used."""

    def conv(
        self, name: str, x: torch.Tensor, size: int = 1, stride: int = 1, out: int = head.CHANNELS
    ) -> torch.Tensor:
        if name not in self:
            self[name] = torch.nn.Conv2d(x.shape[1], out, size, stride, (size - 1) // 2)
            self[name].weight.data /= max(1, float(x.detach().float().std()))
        return self[name](x)

    def relu(self, x: torch.Tensor) -> torch.Tensor:
        return functional.relu(x)

    def spread(self, x: torch.Tensor, factor: int) -> torch.Tensor:
        return functional.pixel_shuffle(x, factor)


def examples(sets: Sequence[Sequence[tuple[Array, Scene]]], count: int, seed: int) -> list[Example]:
    """Squares from each set in turn, as the frozen detector sees them."""
    detector = networks.open_network("det")
    detector.add_outputs(list(head.FEATURES))
    request, rng, made = networks.compiled(detector), np.random.default_rng(seed), []
    for i in trange(count, disable=None):
        scenes = sets[i % len(sets)]
        image, scene = scenes[int(rng.integers(len(scenes)))]
        view, label = square(image, scene, rng)
        lines, *features = (output[0] for output in networks.run(request, view))
        label = cv2.resize(label, (SIDE // 2,) * 2, interpolation=cv2.INTER_AREA) / 255
        # A line that the detector sees away from any word is probably text that nobody annotated.
        near = cv2.dilate(label[..., WORD], np.ones((15, 15))) > 0
        unknown = (label[..., IGNORED] > 0) | ((lines[0, ::2, ::2] > 0.5) & ~near)
        arrays = [*features, label[None, ..., CORE], ~unknown[None]]
        made.append([torch.tensor(a).bfloat16().permute(1, 2, 0).contiguous() for a in arrays])
    return made


def loss(layers: Trainable, batch: Sequence[Example]) -> torch.Tensor:
    """Cross-entropy, and each square's Dice loss, so that small words count too."""
    *features, target, known = (
        torch.stack(p).permute(0, 3, 1, 2) for p in zip(*batch, strict=True)
    )
    with torch.autocast("cpu", torch.bfloat16):
        logits = head.word_logits(features, layers).float()
    target, known = target.float(), known.float()
    entropy = functional.binary_cross_entropy_with_logits(logits, target, known)
    found = logits.sigmoid() * known
    shared, total = (found * target).sum((1, 2, 3)), (found + target * known).sum((1, 2, 3))
    return 5 * entropy + (1 - (2 * shared + 20) / (total + 20)).mean()


def train(made: Sequence[Example], steps: int) -> dict[str, Array]:
    torch.manual_seed(0)
    layers, rng = Trainable(), np.random.default_rng(0)
    loss(layers, made[:BATCH])
    optimiser = torch.optim.AdamW(layers.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, steps, pct_start=0.1)
    for batch in tqdm(rng.integers(len(made), size=(steps, BATCH)), disable=None):
        optimiser.zero_grad()
        loss(layers, [made[i] for i in batch]).backward()
        torch.nn.utils.clip_grad_norm_(layers.parameters(), 1)
        optimiser.step()
        schedule.step()
    return {name: weights.half().numpy() for name, weights in layers.state_dict().items()}


if __name__ == "__main__":
    torch.set_num_threads(1)
    sets = [photographs(Path(folder)) for folder in sys.argv[1:]]
    write_model(head.WEIGHTS, "word head", {}, train(examples(sets, SQUARES, 0), STEPS))
