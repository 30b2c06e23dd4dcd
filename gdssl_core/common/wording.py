"""The sentences that Python and the browser's code share, from assets/wording.toml."""

import tomllib
from functools import cache

from gdssl_core.common.paths import ASSETS


@cache
def sentences() -> dict[str, str]:
    """By "section.name"."""
    sections = tomllib.loads((ASSETS / "wording.toml").read_text(encoding="utf-8"))
    return {
        f"{section}.{name}": text
        for section, texts in sections.items()
        for name, text in texts.items()
    }


def say(sentence: str, /, **words: object) -> str:
    return sentences()[sentence].format(**words)
