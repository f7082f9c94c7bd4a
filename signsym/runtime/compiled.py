"""Where the stages keep their compiled loops: by content, in the user's cache folder.

numba would keep them beside the source, so each project and each queued experiment would compile
them again. It would also miss a change to a constant or an inlined function of another file.
"""

import hashlib
import re
from pathlib import Path

from numba.core.caching import UserWideCacheLocator

ROOT = Path(__file__).parent.parent


class ByContent(UserWideCacheLocator):
    @classmethod
    def from_function(cls, function: object, file: str) -> object:
        return super().from_function(function, file) if Path(file).is_relative_to(ROOT) else None

    @classmethod
    def get_suitable_cache_subpath(cls, file: str) -> str:
        source = Path(file).read_bytes()
        total = hashlib.sha256(source)
        for module in re.findall(r"^from signsym\.(\S+) import", source.decode(), re.M):
            for imported in ROOT.glob(f"{module.replace('.', '/')}.py"):
                total.update(imported.read_bytes())
        return f"signsym-{Path(file).stem}-{total.hexdigest()[:16]}"
