"""What every module shares: the array alias, the error users see, and the settings' base class.

Photographs are uint8 RGB arrays, drawings are uint8 grey arrays, masks are bool arrays, and a
box is (x0, y0, x1, y1) with the far edges excluded.
"""

from typing import Annotated, Any, Self

from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field

Array = NDArray[Any]
Share = Annotated[float, Field(ge=0, le=1)]
Count = Annotated[int, Field(ge=1)]
Seed = Annotated[int, Field(ge=0, lt=2**31)]


class InputError(ValueError):
    """Something the user can mend. Its message is one line, shown without a traceback."""


class Settings(BaseModel):
    """One section of params.yaml, where each key is explained."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)

    def but(self, **changes: Any) -> Self:
        """A validated copy with other values. For a nested section, give a dict of its changes."""
        merged = {
            key: getattr(self, key).but(**value) if isinstance(value, dict) else value
            for key, value in changes.items()
        }
        return type(self)(**{**dict(self), **merged})
