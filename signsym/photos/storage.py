"""What a model keeps of its training photographs, as the arrays of a model file."""

from typing import Any

import numpy as np
from scipy import sparse

from signsym.base import Array
from signsym.io.modelfile import Stored
from signsym.photos.fusion import Fusion
from signsym.photos.svm import Choice, Svms

SPARSE = ("data", "indices", "indptr", "shape")
FORMAT_1 = {"margin": 4.0}  # its scores were not calibrated, and it refused nothing


def packed(fusion: Fusion, looks: Any, bags: sparse.csr_array) -> dict[str, Array]:
    arrays = {name: np.asarray(value) for name, value in fusion.svms._asdict().items()}
    for name, matrix in (("looks", looks), ("bags", bags)):
        if sparse.issparse(matrix):
            arrays |= {f"{name}.{part}": np.asarray(getattr(matrix, part)) for part in SPARSE}
        else:
            arrays[name] = matrix
    return arrays | {"shown": fusion.shown, "bar": fusion.bar}


def unpacked(stored: Stored) -> tuple[Fusion, Any, sparse.csr_array]:
    arrays, classes = stored.arrays, len(stored.header["classes"])
    looks, bags = _matrix(arrays, "looks"), _matrix(arrays, "bags")
    dual = arrays["dual"].reshape(bags.shape[0], classes)
    svms = Svms(dual, arrays["bias"], Choice(*arrays["choice"]))
    shown, bar = arrays.get("shown", np.ones(classes, bool)), arrays.get("bar", np.zeros(3))
    return Fusion(svms, stored.header.get("weights", FORMAT_1), shown, bar), looks, bags


def _matrix(arrays: dict[str, Array], name: str) -> Any:
    if name in arrays:
        return arrays[name]
    data, indices, ends, shape = (arrays[f"{name}.{part}"] for part in SPARSE)
    rows = sparse.csr_array((data, indices, ends), tuple(shape))
    rows.check_format()  # compiled code will trust these indices
    return rows
