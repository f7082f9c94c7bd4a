"""Reading in one call. An image is a path, a file's bytes, or a uint8 array."""

from collections.abc import Sequence

from signsym.base import Array
from signsym.config.params import Changes, with_profiles
from signsym.io.images import Source, load_image, longer_side
from signsym.runtime.environment import require_reader
from signsym.text.reader import SeedModel, in_original, read_images, without_background
from signsym.text.words import Word


def read_text(
    image: Source, profile: str | Sequence[str] = (), settings: Changes | None = None
) -> list[Word]:
    """The words of a photograph in reading order, with boxes in pixels of the upright original."""
    reading = with_profiles(profile, settings).reading()
    require_reader(reading.reader.engine, reading.ocr.language)
    pixels = load_image(image, reading.side)
    return in_original(
        read_images([pixels], SeedModel.load(), reading)[0], pixels, longer_side(image)
    )


def remove_background(image: Source, settings: Changes | None = None) -> Array:
    """A photograph at working size, as RGB, with mid grey for its background."""
    reading = with_profiles((), settings).reading()
    return without_background(load_image(image, reading.side), SeedModel.load(), reading)
