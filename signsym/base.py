"""What every module shares: the array alias, and the error that users see.

Photographs are uint8 RGB arrays, drawings are uint8 grey arrays, masks are bool arrays, and a
box is (x0, y0, x1, y1) with the far edges excluded.
"""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]


class InputError(ValueError):
    """Something the user can mend. Its message is one line, shown without a traceback."""
