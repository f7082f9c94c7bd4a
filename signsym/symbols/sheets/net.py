"""A small network that marks the centre, class and box of each symbol. Part of the `best` extra.

X. Zhou, D. Wang, P. Krähenbühl, "Objects as points", 2019; with the soft targets of X. Li et al.,
"Generalized focal loss", NeurIPS 2020.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from signsym.base import Array

STRIDE = 8  # pixels of ink to a cell of the output
REACH = 16  # pixels; the distances to a box's edges are learnt in this unit


def _layer(inputs: int, outputs: int, stride: int = 1, side: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, side, stride, (side - stride + 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Net(nn.Module):
    def __init__(self, classes: int) -> None:
        super().__init__()
        self.fine = nn.Sequential(_layer(1, 32, 4, 8), _layer(32, 32), _layer(32, 64, 2))
        self.middle = _layer(64, 64)
        self.down = _layer(64, 96, 2)
        self.coarse = nn.Sequential(_layer(96, 96), _layer(96, 96))
        self.up = _layer(96, 64, side=1)
        self.head = nn.Sequential(_layer(64, 96), nn.Conv2d(96, classes + 4, 1))
        nn.init.constant_(self.head[1].bias[4:], -5)  # nearly every cell is empty

    def forward(self, ink: Tensor) -> tuple[Tensor, Tensor]:
        """For each cell: a box, and each class's log-odds. Sides must be multiples of 16."""
        fine = self.fine(ink)
        fine = fine + self.middle(fine)
        coarse = self.down(fine)
        coarse = functional.interpolate(self.up(coarse + self.coarse(coarse)), scale_factor=2)
        out = self.head(fine + coarse).permute(0, 2, 3, 1)
        y, x = torch.meshgrid(*map(torch.arange, out.shape[1:3]), indexing="ij")
        centres = (torch.stack([x, y], -1) + 0.5) * STRIDE + out[..., :2] * STRIDE
        halves = REACH * out[..., 2:4].clamp(max=3).exp()
        return torch.cat([centres - halves, centres + halves], -1), out[..., 4:]


def trained_net(weights: dict[str, Array], classes: int) -> Net:
    net = Net(classes)
    net.load_state_dict({name: torch.tensor(array) for name, array in weights.items()})
    return net.eval().to(memory_format=torch.channels_last)


def loss(boxes: Tensor, odds: Tensor, true_boxes: Tensor, labels: Tensor) -> Tensor:
    """`labels` has a class for each cell: -1 for none, and -2 for a cell that is not judged."""
    hit = labels >= 0
    found, true = boxes[hit], true_boxes[hit]
    low, high = torch.maximum(found[:, :2], true[:, :2]), torch.minimum(found[:, 2:], true[:, 2:])
    shared = (high - low).clamp(min=0).prod(1)
    areas = (found[:, 2:] - found[:, :2]).prod(1) + (true[:, 2:] - true[:, :2]).prod(1)
    overlap = shared / (areas - shared)
    astray = ((found - true).abs() / (true[:, 2:] - true[:, :2]).repeat(1, 2)).mean(1)
    target = torch.zeros_like(odds)
    target[hit, labels[hit]] = 0.5 + overlap.detach() / 2
    errors = functional.binary_cross_entropy_with_logits(odds, target, reduction="none")
    errors = errors * (odds.sigmoid() - target).abs() * (labels > -2)[..., None]
    return (errors.sum() + (1 - overlap + astray).sum()) / max(len(found), 1)
