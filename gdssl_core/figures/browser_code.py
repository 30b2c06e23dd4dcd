"""The viewer's scripts and style sheets, as text to put in a page."""

import re
from functools import cache

from gdssl_core.common.paths import ASSETS


@cache
def viewer_script(entry: str) -> str:
    """The module `entry` with those it imports, joined, as a component takes only one script."""
    local_import = re.compile(r'^import \{[^}]*\} from "\./(.+)";\n', re.MULTILINE)
    joined: dict[str, str] = {}

    def add(name: str) -> None:
        if name not in joined:
            source = (ASSETS / "viewer" / name).read_text(encoding="utf-8")
            for needed in local_import.findall(source):
                add(needed)
            joined[name] = local_import.sub("", source)

    add(entry)
    return "\n".join(joined.values())


@cache
def viewer_style(name: str) -> str:
    return (ASSETS / "viewer" / name).read_text(encoding="utf-8")
