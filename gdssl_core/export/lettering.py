"""Finds a font for a user's text, so that a picture never shows a box in place of a letter."""

import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from anyascii import anyascii
from PIL import ImageFont, features


class Lettering(NamedTuple):
    # The text as it is drawn. Letters that no font has are spelt in Latin ones.
    text: str
    font: ImageFont.FreeTypeFont


def lettering(text: str, size: int) -> Lettering:
    """In the first font that has every letter of the text, or else in the one that has most."""
    best, fewest = "", set(text) | {""}
    for path in _font_files():
        if len(lacking := _lacking(text, path)) < len(fewest):
            best, fewest = path, lacking
        if not fewest:
            break
    spelt = (anyascii(letter) if letter in fewest else letter for letter in text)
    return Lettering("".join(spelt), ImageFont.truetype(best, size))


def _font_files() -> Iterator[str]:
    """Matplotlib's font has Latin, Greek and Cyrillic letters. The system's may have others."""
    import matplotlib  # Slow to import, and only a GIF needs it.

    yield str(Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf"))
    yield from _system_fonts()


@cache
def _system_fonts() -> list[str]:
    from matplotlib.font_manager import findSystemFonts

    # The Last Resort font claims every letter, and draws each as a box.
    return sorted(path for path in findSystemFonts() if "lastresort" not in path.lower())


def _lacking(text: str, path: str) -> set[str]:
    from matplotlib.ft2font import FT2Font

    # A font that is damaged, or is a set of pictures in fixed sizes, lacks every letter.
    with suppress(OSError, RuntimeError):
        if (font := FT2Font(path)).scalable:
            return {one for one in text if not font.get_char_index(ord(one)) or _reversed(one)}
    return set(text)


def _reversed(letter: str) -> bool:
    """Without its Raqm library, Pillow draws Arabic and Hebrew from the wrong end."""
    return unicodedata.bidirectional(letter) in ("R", "AL") and not features.check("raqm")
