"""The order in which menus offer the data sets, and the pictures of those that lead."""

import base64
from functools import cache

from gdssl_core.common.paths import ASSETS
from gdssl_core.datasets import SOURCES

# Each has a drawing in assets/thumbnails, so that a menu need not load or download any data.
LEADING = {"photos": "Photos", "digits": "Digits", "pen": "Pen", "orl": "Faces", "moons": "Moons"}
TITLES = {name: SOURCES[name].title for name in [*LEADING, *SOURCES]}


@cache
def thumbnail(name: str) -> str:
    """The picture of a leading set, as a data URL."""
    drawing = (ASSETS / "thumbnails" / f"{name}.svg").read_bytes()
    return f"data:image/svg+xml;base64,{base64.b64encode(drawing).decode()}"
