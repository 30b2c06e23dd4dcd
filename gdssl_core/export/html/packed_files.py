"""The files that a site's pages load, each named after its content.

A page opened from disk cannot fetch data, so each file is a script that hands over its content,
as JSON that is deflated and then written in base64. assets/js/site/files.js reads them.
"""

import base64
import hashlib
import json
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

FOLDER = "gdssl-files"
# The files that hold no call of `gdsslFile`.
PLAIN = ("maths.css", "plotly.js", "site.css", "site.js")


@dataclass
class Files:
    # By path, from the pages.
    plain: dict[str, str] = field(default_factory=dict)
    packed: dict[str, str] = field(default_factory=dict)
    has_mathematics: bool = False

    def add_plain(self, name: str, text: str) -> str:
        """A script or a style sheet. Gives its path."""
        self.plain[path := _path(name, text)] = text
        return path

    def add(self, name: str, content: Any) -> str:
        """Anything that JSON can hold. Gives its path."""
        as_json = json.dumps(content, separators=(",", ":"), allow_nan=False)
        self.has_mathematics |= "<math " in as_json
        text = base64.b64encode(zlib.compress(as_json.encode())).decode()
        self.packed[path := _path(f"{name}.js", text)] = text
        return path

    def on_disk(self) -> dict[str, str]:
        return self.plain | {path: _call(path, text) for path, text in self.packed.items()}

    def inline(self) -> str:
        """The packed files as elements, for a page that stands alone."""
        return "\n".join(
            f'<script type="text/plain" id="{path}">{text}</script>'
            for path, text in self.packed.items()
        )


def is_exported(file: Path) -> bool:
    """Whether an export wrote this file of `FOLDER`, and nobody has changed or renamed it since.

    Its name holds the hash of its content, so it needs no list, which an export that failed would
    leave out of date.
    """
    path, name = f"{FOLDER}/{file.name}", file.stem.rpartition("-")[0] + file.suffix
    if file.suffix not in (".js", ".css") or not file.is_file():
        return False
    try:
        text = file.read_bytes().decode()
    except (OSError, UnicodeError):
        return False
    if name in PLAIN:
        return path == _path(name, text)
    packed = _packed_in(text)
    return text == _call(path, packed) and path == _path(name, packed)


def unpacked(file: Path) -> Any:
    """What `Files.add` was given."""
    packed = _packed_in(file.read_text(encoding="utf-8"))
    return json.loads(zlib.decompress(base64.b64decode(packed)))


def _packed_in(call: str) -> str:
    return call.rpartition('","')[2].removesuffix('");\n')


def _call(path: str, text: str) -> str:
    return f'gdsslFile("{path}","{text}");\n'


def _path(name: str, text: str) -> str:
    """A changed file gets a new name, so no browser mixes a cached one with a newer site."""
    stem, suffix = name.rsplit(".", 1)
    return f"{FOLDER}/{stem}-{hashlib.sha256(text.encode()).hexdigest()[:10]}.{suffix}"
