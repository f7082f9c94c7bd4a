"""What stages pass to each other: JSON, and packs of per-image data."""

import json
import zipfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import numpy as np

from signsym.base import Array


def write_json(path: Path, value: Any) -> None:
    path.write_text(
        json.dumps(value, indent=1, ensure_ascii=False, allow_nan=False) + "\n", "utf-8"
    )


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def write_pack(
    path: Path, members: Iterable[tuple[object, bytes | Array]], compress: bool = False
) -> None:
    """Stream files and arrays into one zip, since DVC is slow with thousands of files."""
    with zipfile.ZipFile(
        path, "w", zipfile.ZIP_DEFLATED if compress else zipfile.ZIP_STORED, compresslevel=1
    ) as archive:
        for name, content in members:
            with archive.open(str(name), "w") as file:
                if isinstance(content, bytes):
                    file.write(content)
                else:
                    np.lib.format.write_array(file, content, allow_pickle=False)


class Pack:
    """A pack's members by name, each read when it is asked for."""

    def __init__(self, file: Path | IO[bytes]) -> None:
        self._members = np.load(file)

    def __getitem__(self, name: object) -> Any:
        return self._members[str(name)]

    def get(self, name: object) -> Any:
        return self._members.get(str(name))

    def take(self, names: Iterable[object]) -> Sequence[Any]:
        """Some members as a sequence, which holds none of them in memory."""
        return _Taken(self, list(names))


@dataclass
class _Taken(Sequence[Any]):
    pack: Pack
    names: list[object]

    def __len__(self) -> int:
        return len(self.names)

    def __getitem__(self, index: Any) -> Any:
        return self.pack[self.names[index]]
