"""Names as people write them: of files in tables, of columns, and of a set's splits."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable

from signsym.base import InputError
from signsym.io.folders import composed

SPLIT_WORDS = {
    **dict.fromkeys(("train", "training"), "train"),
    **dict.fromkeys(("val", "valid", "validation", "validate", "dev", "eval"), "val"),
    **dict.fromkeys(("test", "testing", "holdout"), "test"),
}
FILE_HEADER = re.compile(r"(file|image|img|photo|picture)(file)?(name|path|id)?|path|fname")


def words_of(name: str) -> list[str]:
    """The runs of letters in a name, in lower case.

    >>> words_of("SceneTrialTrain_2003")
    ['scene', 'trial', 'train']
    """
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold())


def heading(cell: str) -> str:
    """A column's header without case, spaces or punctuation."""
    return re.sub(r"[\W_]", "", cell.casefold())


def split_in(name: str) -> str:
    """The one split that a name or path mentions: "train", "val", "test", or else "".

    >>> split_in("ch4_training_images"), split_in("testset"), split_in("trainers")
    ('train', 'test', '')
    """
    words = (re.sub(r"(data)?(set)?$", "", word) for word in words_of(name))
    splits = {SPLIT_WORDS[word] for word in words if word in SPLIT_WORDS}
    return splits.pop() if len(splits) == 1 else ""


def scored_split(splits: Iterable[str]) -> str:
    """The split to score on: test, or validation in a set that has no test."""
    return "test" if "test" in splits else "val"


class FileIndex:
    """Finds files, given as relative paths, by what a table calls them.

    A name may have fewer or more leading folders, other slashes, another case, or no suffix.

    >>> index = FileIndex(["cats/a.png", "dogs/a.png", "dogs/b.png"])
    >>> index.find("/home/me/dogs/a.png"), index.find("B"), index.find("a.png")
    (['dogs/a.png'], ['dogs/b.png'], ['cats/a.png', 'dogs/a.png'])
    """

    def __init__(self, keys: Iterable[str]) -> None:
        self._whole: dict[tuple[bool, str], list[str]] = defaultdict(list)
        self._ends: dict[tuple[bool, str], list[str]] = defaultdict(list)
        for key in keys:
            for name in {key, posixpath.splitext(key)[0]}:
                for folded in (False, True):
                    whole, *shorter = _ends(name, folded)
                    self._whole[folded, whole].append(key)
                    for end in shorter:
                        self._ends[folded, end].append(key)

    def find(self, name: str) -> list[str]:
        """The files that fit the name best: none, one, or several if it is ambiguous."""
        for folded in (False, True):
            whole, *shorter = _ends(name, folded)
            attempts = [(self._whole, whole), (self._ends, whole)]
            for files, spelling in attempts + [(self._whole, end) for end in shorter]:
                if (folded, spelling) in files:
                    return files[folded, spelling]
        return []

    def one(self, name: str, where: str, split: str = "") -> str:
        """The file that a name means: of several the one in that split. `where` begins errors."""
        keys = self.find(name)
        if split:
            keys = [key for key in keys if split_in(posixpath.dirname(key)) == split] or keys
        if len(keys) != 1:
            remedy = "give its folder too" if keys else "correct the name, or add the image"
            raise InputError(f"{where}: {name!r} matches {len(keys)} images: {remedy}")
        return keys[0]


def _ends(name: str, folded: bool) -> list[str]:
    """A path, and then the same with ever fewer leading folders."""
    path = posixpath.normpath(composed(name).replace("\\", "/"))
    parts = (path.casefold() if folded else path).split("/")
    return ["/".join(parts[start:]) for start in range(len(parts))]
