"""The files that a site's pages load, each named after its content.

A page opened from disk cannot fetch data, so each file is a script that hands over its content,
as JSON that is deflated and then written in base64. assets/site/files.js reads them.
"""

import base64
import hashlib
import json
import re
import zlib
from dataclasses import dataclass, field
from typing import Any

FOLDER = "gdssl-files"
OURS = re.compile(r"[\w-]+-[0-9a-f]{10}\.(js|css)")


@dataclass
class Files:
    # By path, from the pages.
    plain: dict[str, str] = field(default_factory=dict)
    packed: dict[str, str] = field(default_factory=dict)

    def add_plain(self, name: str, text: str) -> str:
        """A script or a style sheet. Gives its path."""
        self.plain[path := _path(name, text)] = text
        return path

    def add(self, name: str, content: Any) -> str:
        """Anything that JSON can hold. Gives its path."""
        as_json = json.dumps(content, separators=(",", ":"), allow_nan=False)
        text = base64.b64encode(zlib.compress(as_json.encode())).decode()
        self.packed[path := _path(f"{name}.js", text)] = text
        return path

    def on_disk(self) -> dict[str, str]:
        calls = {path: f'gdsslFile("{path}","{text}");\n' for path, text in self.packed.items()}
        return self.plain | calls

    def inline(self) -> str:
        """The packed files as elements, for a page that stands alone."""
        return "\n".join(
            f'<script type="text/plain" id="{path}">{text}</script>'
            for path, text in self.packed.items()
        )


def _path(name: str, text: str) -> str:
    """A changed file gets a new name, so no browser mixes a cached one with a newer site."""
    stem, suffix = name.rsplit(".", 1)
    return f"{FOLDER}/{stem}-{hashlib.sha256(text.encode()).hexdigest()[:10]}.{suffix}"
