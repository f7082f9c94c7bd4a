"""The base of every section of the parameters, and the kinds of value that they share."""

from collections.abc import Iterable
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field

Share = Annotated[float, Field(ge=0, le=1)]
Count = Annotated[int, Field(ge=1)]
Seed = Annotated[int, Field(ge=0, lt=2**31)]


class Settings(BaseModel):
    """One section of params.yaml, where each key is explained."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)

    def but(self, **changes: Any) -> Self:
        """A validated copy with other values."""
        return type(self)(**{**dict(self), **changes}).keeping([*vars(self), *changes])

    def keeping(self, names: Iterable[str]) -> Self:
        """A copy that lacks the other fields."""
        copy = self.model_copy()
        for name in vars(self).keys() - set(names):
            del vars(copy)[name]
        return copy
