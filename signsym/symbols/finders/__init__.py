"""Ways to propose symbols on a sheet: a file for each, with a class `Finder`."""

from collections.abc import Sequence
from typing import Protocol

from signsym.base import Array, InputError
from signsym.config.components import FINDERS, built_in, is_own
from signsym.config.params import Params
from signsym.symbols.sheets.examples import Boxed, Example
from signsym.symbols.sheets.hits import Hits


class Proposer(Protocol):
    """It is made from what `learn` gave, which the model file keeps."""

    judge: str  # the one of sheets/judges.json that weighs its hits

    def __init__(self, learnt: dict[str, Array], classes: int) -> None: ...

    @staticmethod
    def require() -> dict[str, str]:
        """The versions of what it runs. What is missing is an InputError with the remedy."""

    @staticmethod
    def learn(
        examples: Sequence[Example], sheets: Sequence[Boxed], params: Params
    ) -> dict[str, Array]: ...

    def propose(self, ink: Array) -> Hits:
        """Places that do not overlap, for the lattice to confirm."""


def finder(params: Params) -> type[Proposer]:
    if is_own(params.finder.engine):
        raise InputError("finder.engine should be strokes or network")
    return built_in(FINDERS, params.finder.engine).Finder
