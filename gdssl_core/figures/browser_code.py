"""The viewer's scripts and style sheets, as text to put in a page."""

from functools import cache

from gdssl_core.common.paths import ASSETS


@cache
def viewer_script(entry: str) -> str:
    """A module of assets/viewer/entries with all that it imports, as `make bundle` joined them."""
    return (ASSETS / "bundles" / entry).read_text(encoding="utf-8")


@cache
def viewer_style(name: str) -> str:
    return (ASSETS / "viewer" / name).read_text(encoding="utf-8")
