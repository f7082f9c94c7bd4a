"""Reading in one call."""

from collections.abc import Sequence

from signsym.base import Array
from signsym.config.profiles import Changes, Profile
from signsym.io.images import Source, pages_of
from signsym.text.reader import TextReader
from signsym.text.words import Word


def read_text(
    image: Source, profile: Profile | Sequence[Profile] = (), settings: Changes | None = None
) -> list[Word]:
    """Read a photograph, by default with Con-Text's method (Karaoglu et al., 2013, section 3).

    Parameters
    ----------
    image : a path, a file's bytes, or a uint8 array of shape (height, width[, 3 or 4]).
    profile : a profile's name, such as "best", or its YAML file; or several.
    settings : changes to params.yaml's sections, such as {"ocr": {"language": "deu"}}.

    Returns
    -------
    The words in reading order, with boxes in pixels of the upright original. Those of a file of
    several pages follow each other, each with its box on its own page.

    Examples
    --------
    >>> import cv2, numpy as np
    >>> sign = cv2.putText(np.zeros((480, 640), np.uint8), "OPEN", (150, 270), 2, 3, 255, 6)
    >>> [word.text for word in read_text(sign)]
    ['OPEN']
    """
    pages = TextReader(profile, settings).read(pages_of(image))
    return [word for words in pages for word in words]


def remove_background(image: Source, settings: Changes | None = None) -> Array:
    """Grey out what grows from the background's seeds (Con-Text, equations 1 to 3).

    Parameters
    ----------
    image, settings : as for `read_text`.

    Returns
    -------
    uint8 RGB at working size, with mid grey for the background.

    Examples
    --------
    >>> import numpy as np
    >>> remove_background(np.zeros((960, 1280), np.uint8)).shape
    (480, 640, 3)
    """
    return TextReader((), settings).remove_background(image)
