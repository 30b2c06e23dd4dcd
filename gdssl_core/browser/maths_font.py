"""The font of a lesson's mathematics. MathML needs one made for it, which many devices lack."""

import base64

from gdssl_core.common.paths import ASSETS

FILE = ASSETS / "fonts/lesson-maths-1.woff2"


def font_face(address: str) -> str:
    """The rule of CSS. A browser fetches the font only once a page has mathematics."""
    return f'@font-face {{ font-family: "Lesson Maths"; src: url({address}); font-display: swap; }}'


def inline_font_face() -> str:
    """For an exported page, which may be opened from disk."""
    return font_face(f"data:font/woff2;base64,{base64.b64encode(FILE.read_bytes()).decode()}")
