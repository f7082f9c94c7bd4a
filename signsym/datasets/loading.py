"""Work through a data set's image files, of which none may be dropped silently."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from signsym.base import InputError
from signsym.parallel import each

Result = TypeVar("Result")


def attempt(function: Callable[[Path], Result], path: Path) -> Result | InputError:
    """What `function` makes of a file, or else the error, with the file's name."""
    try:
        return function(path)
    except InputError as error:
        return InputError(f"{path}: {error}")


def load_all(function: Callable[[Path], Result], paths: Sequence[Path], label: str) -> list[Result]:
    """`function` of every file. If any cannot be read, the error names them."""
    results = list(each(partial(attempt, function), paths, label, size=64))
    if errors := [str(result) for result in results if isinstance(result, InputError)]:
        more = f"; and {len(errors) - 5} more" * (len(errors) > 5)
        raise InputError(f"mend or remove what cannot be read: {'; '.join(errors[:5])}{more}")
    return [result for result in results if not isinstance(result, InputError)]
