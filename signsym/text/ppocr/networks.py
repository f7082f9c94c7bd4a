"""PP-OCRv6's detector and recogniser: the files in rapidocr's wheel, run by OpenVINO."""

import sys
from functools import cache
from importlib import metadata
from typing import Any, NamedTuple

import cv2
import numpy as np

from signsym.base import Array, InputError
from signsym.io.modelfile import read_model
from signsym.runtime.environment import install_extra, require_best
from signsym.text.ppocr import head

HEIGHT = 48  # of the strips that the recogniser reads
STRIDE = 32  # the detector takes multiples of this, and each new width of strip costs a set-up


class Frames(NamedTuple):
    """What the recogniser sees along a strip, in steps of 8 pixels."""

    letters: list[str]  # "" for CTC's blank, " ", and every character that is at all likely
    probability: Array  # (steps, letters)


def require_networks() -> dict[str, str]:
    """The packages' versions. The word head fits the detector of one release only."""
    versions = require_best("openvino", "rapidocr", "wordfreq")
    if not versions["rapidocr"].startswith("3.10."):
        raise InputError(f"this needs the networks of rapidocr 3.10: {install_extra('ocr')}")
    return versions


def text_maps(image: Array) -> tuple[Array, Array]:
    """The log odds that each pixel of an RGB image is in the core of a line, and of a word."""
    height, width = image.shape[:2]
    padded = cv2.copyMakeBorder(
        image, 0, -height % STRIDE, 0, -width % STRIDE, cv2.BORDER_CONSTANT, value=cv2.mean(image)
    )
    lines, words = (output[0, 0] for output in run(_detector(), padded))
    words = cv2.resize(words, None, fx=2, fy=2)
    return lines[:height, :width].copy(), words[:height, :width]


def frames(strip: Array) -> Frames:
    """Recognise an RGB strip that is HEIGHT high, and a multiple of STRIDE wide."""
    probability = run(_recogniser(), strip)[0][0]
    likely = probability.max(axis=0) > 0.003
    columns = [0, len(likely) - 1, *(1 + np.flatnonzero(likely[1:-1]))]
    return Frames([alphabet()[i] for i in columns], probability[:, columns])


@cache
def alphabet() -> list[str]:
    """The recogniser's classes."""
    listed = open_network("rec").get_rt_info(["framework", "character"]).astype(str)
    return ["", *listed.splitlines(), " "]


def open_network(name: str) -> Any:
    file = f"rapidocr/models/PP-OCRv6_{name}_small.onnx"
    return _core().read_model(str(metadata.distribution("rapidocr").locate_file(file)))


def compiled(network: Any) -> Any:
    """A request that takes BGR bytes. It has one thread, as the workers share the cores."""
    openvino = _openvino()
    steps = openvino.preprocess.PrePostProcessor(network)
    pixels = steps.input()
    pixels.tensor().set_element_type(openvino.Type.u8).set_layout(openvino.Layout("NHWC"))
    pixels.model().set_layout(openvino.Layout("NCHW"))
    pixels.preprocess().convert_element_type(openvino.Type.f32).mean(127.5).scale(127.5)
    options = {"INFERENCE_NUM_THREADS": 1, "ENABLE_CPU_PINNING": False}
    return _core().compile_model(steps.build(), "CPU", options).create_infer_request()


def run(request: Any, image: Array) -> tuple[Array, ...]:
    """A network's outputs for an RGB image. Its next run overwrites them."""
    pixels = cv2.cvtColor(image, cv2.COLOR_RGB2BGR)[None]
    return request.infer(pixels, share_inputs=True, share_outputs=True).to_tuple()


@cache
def _recogniser() -> Any:
    return compiled(open_network("rec"))


@cache
def _detector() -> Any:
    network = open_network("det")
    sigmoid = network.get_result().input_value(0).get_node()
    features = network.add_outputs(list(head.FEATURES))
    layers = _Layers(read_model(head.WEIGHTS, "word head").arrays)
    words = head.word_logits([f.get_node().input_value(0) for f in features], layers)
    outputs = [sigmoid.input_value(0), words.output(0)]
    return compiled(_openvino().Model(outputs, network.get_parameters()))


class _Layers:
    def __init__(self, weights: dict[str, Array]) -> None:
        self.weights = {name: array.astype(np.float32) for name, array in weights.items()}
        self.ops = _openvino().opset13

    def conv(self, name: str, x: Any, size: int = 1, stride: int = 1, out: int = 0) -> Any:
        weight, bias = self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
        pad = [(size - 1) // 2] * 2
        product = self.ops.convolution(x, weight, [stride] * 2, pad, pad, [1, 1])
        return self.ops.add(product, bias[None, :, None, None])

    def relu(self, x: Any) -> Any:
        return self.ops.relu(x)

    def spread(self, x: Any, factor: int) -> Any:
        return self.ops.depth_to_space(x, "depth_first", factor)


@cache
def _core() -> Any:
    return _openvino().Core()


def _openvino() -> Any:
    # OpenVINO's converter reports its import over the network. It is optional, so keep it out.
    sys.modules.setdefault("openvino.tools.ovc", None)  # type: ignore[arg-type]
    import openvino

    return openvino
