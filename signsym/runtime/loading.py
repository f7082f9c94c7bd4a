"""Work through a data set's image files, of which none may be dropped silently."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from signsym.base import InputError
from signsym.io.images import ImageError, Source
from signsym.runtime.parallel import each

Result = TypeVar("Result")


def load_each(
    function: Callable[[Source], Result], paths: Sequence[Source], label: str
) -> Iterator[Result]:
    """`function` of every file. If any cannot be read, an error at the end names them."""
    errors = []
    for result in each(partial(_attempt, function), paths, label, size=64):
        if isinstance(result, ImageError):
            errors.append(str(result))
        else:
            yield result
    if errors:
        more = f"; and {len(errors) - 5} more" * (len(errors) > 5)
        raise InputError(f"mend or remove what cannot be read: {'; '.join(errors[:5])}{more}")


def load_all(
    function: Callable[[Source], Result], paths: Sequence[Source], label: str
) -> list[Result]:
    return list(load_each(function, paths, label))


def _attempt(function: Callable[[Source], Result], path: Source) -> Result | ImageError:
    try:
        return function(path)
    except ImageError as error:
        return error
