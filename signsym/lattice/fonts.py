"""Find fonts for names in any script."""

import unicodedata
from contextlib import suppress

DEFAULT = "DejaVu Sans"  # it comes with Matplotlib


def fonts_for(text: str) -> tuple[list[str], set[str]]:
    """The font families that draw a text, and the characters that no installed font has."""
    from matplotlib import font_manager

    def held(path: str) -> set[str]:
        with suppress(OSError, RuntimeError):  # a broken font
            font = font_manager.get_font(path)
            if font.scalable:
                return {c for c in missing if font.get_char_index(ord(c))}
        return set()

    families = [DEFAULT]
    missing = {c for c in text if unicodedata.category(c) not in ("Cc", "Cf")}
    missing -= held(font_manager.findfont(DEFAULT))
    # Matplotlib's own list lacks the fonts that were installed after its first run.
    paths = sorted(font_manager.findSystemFonts()) if missing else []
    holdings = {path: held(path) for path in paths}
    while any(characters & missing for characters in holdings.values()):
        best = max(paths, key=lambda p: (len(holdings[p] & missing), "Bold" not in p, "Sans" in p))
        font_manager.fontManager.addfont(best)
        families.append(font_manager.get_font(best).family_name)
        missing -= holdings[best]
    return families, missing
