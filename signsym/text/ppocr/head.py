"""A second head for PP-OCR's detector, which marks each word along its own curve.

The detector's own head marks the middle of a line's straight box, which an arc may not even touch.
This one is a small feature pyramid on the same frozen features. tools/word_head.py trains it.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Protocol

WEIGHTS = Path(__file__).with_name("words.model")
# The detector's tensors at strides of 4, 4, 8, 16 and 32 pixels.
FEATURES = (
    "auto.cast.94",
    "p2o.pd_op.add.14.0",
    "p2o.pd_op.add.27.0",
    "p2o.pd_op.add.50.0",
    "p2o.pd_op.add.63.0",
)
CHANNELS = 48


class Layers(Protocol):
    """What the head is made of: PyTorch's to train it, and OpenVINO's to run it."""

    def conv(self, name: str, x: Any, size: int = 1, stride: int = 1, out: int = CHANNELS) -> Any:
        """A convolution with bias, padded so that the result is exactly 1 / stride the size."""

    def relu(self, x: Any) -> Any: ...

    def spread(self, x: Any, factor: int) -> Any:
        """Trade channels for resolution, as a pixel shuffle does."""


def word_logits(features: Sequence[Any], layers: Layers) -> Any:
    """The log odds of a word's core, at half the image's resolution."""
    conv, relu, spread = layers.conv, layers.relu, layers.spread
    lines, fine, eighth, sixteenth, coarse = features
    x = conv("sixteenth", sixteenth) + spread(conv("coarse", coarse, out=4 * CHANNELS), 2)
    for name in "ab":
        x = x + conv(f"context_{name}", relu(x), 3)
    x = spread(conv("up", relu(x), out=4 * CHANNELS), 2) + conv("eighth", eighth)
    x = x + conv("fine", fine, 2, 2) + conv("lines", lines, 2, 2)
    for name in "abc":
        x = x + conv(f"refine_{name}", relu(x), 3)
    return spread(conv("out", relu(x), out=16), 4)
