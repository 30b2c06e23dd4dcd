"""Whether a file is the published one. A sound file is read only once, until it changes."""

import hashlib
from collections.abc import Hashable, Iterator
from pathlib import Path

TEXT_SUFFIXES = {".csv", ".gml", ".list", ".tes", ".tra", ".txt"}

# Only sound files are remembered, so that a mended one is always looked at again.
_verified: set[Hashable] = set()


def matches_checksum(path: Path, checksum: str) -> bool:
    """Whether the file can be read and has the checksum, written as "sha256:…"."""
    algorithm, _, expected = checksum.partition(":")
    try:
        status = path.stat()
        version = path, checksum, status.st_size, status.st_mtime_ns, status.st_ctime_ns
        if version not in _verified and expected in _digests(path, algorithm):
            _verified.add(version)
    except OSError:
        return False
    return version in _verified


def _digests(path: Path, algorithm: str) -> Iterator[str]:
    """Yields the file's digest, and a text file's with each kind of line ending.

    Git may change a text file's line endings either way, which changes none of its data.
    """
    empty = hashlib.new(algorithm, usedforsecurity=False)
    with path.open("rb") as file:
        yield hashlib.file_digest(file, empty.copy).hexdigest()
    if path.suffix in TEXT_SUFFIXES:
        lines = path.read_bytes().replace(b"\r\n", b"\n")
        for content in (lines, lines.replace(b"\n", b"\r\n")):
            yield hashlib.new(algorithm, content, usedforsecurity=False).hexdigest()
