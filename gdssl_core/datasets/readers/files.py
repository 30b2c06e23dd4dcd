"""A user's file, how to read it, and how large it may be."""

import io
import zipfile
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import Self

import chardet

from gdssl_core.common.errors import InputError

MEGABYTE = 10**6
MAX_BYTES = 200 * MEGABYTE
MAX_UNPACKED_BYTES = 500 * MEGABYTE
MAX_ROWS = 100_000
MAX_EDGES = 1_000_000
MAX_COLUMNS = 10_000
# A cell of text costs several times the memory of a number.
MAX_CELLS = 10_000_000
MAX_NUMBERS = 30_000_000
MAX_CLASSES = 200

LIMITS = (
    f"Limits: {MAX_BYTES // MEGABYTE} MB a file ({MAX_UNPACKED_BYTES // MEGABYTE} MB unpacked), "
    f"{MAX_ROWS:,} rows, {MAX_COLUMNS:,} columns, {MAX_CELLS:,} cells in a table, "
    f"{MAX_NUMBERS:,} numbers in arrays, {MAX_EDGES:,} edges and {MAX_CLASSES} classes."
)


def check_limit(subject: str, count: int, limit: int, unit: str) -> None:
    if count > limit:
        raise InputError(f"{subject} has more than {limit:,} {unit}, which is the limit.")


@dataclass(frozen=True)
class Reading:
    """What a user can say where a file is ambiguous. None leaves it to the file."""

    header: bool | None = None
    decimal: str | None = None
    sheet: str | None = None
    # Further ways of writing "no value".
    missing: tuple[str, ...] = ()


@dataclass(frozen=True)
class File:
    name: str
    content: bytes = field(repr=False)

    def __post_init__(self) -> None:
        check_limit(self.name, len(self.content), MAX_BYTES, "bytes")
        if not self.content:
            raise InputError(f"{self.name} is empty.")

    @classmethod
    def open(cls, path: str | Path) -> Self:
        try:
            with open(path, "rb") as source:
                return cls(Path(path).name, source.read(MAX_BYTES + 1))
        except OSError as error:
            raise InputError(f"Cannot read {path}: {error.strerror}.") from error

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix.lower()

    def text(self) -> str:
        encoding = chardet.detect(self.content, max_bytes=len(self.content))["encoding"]
        try:
            return self.content.decode(encoding or "utf-8")
        except UnicodeError:
            raise InputError(
                f"{self.name} is not readable text. Save it as plain text in UTF-8, or give it "
                "the ending of its kind, such as .xlsx."
            ) from None

    def stream(self) -> io.BytesIO:
        """Refuses an archive that would unpack to too much."""
        if self.content.startswith(b"PK\x03\x04"):
            with zipfile.ZipFile(io.BytesIO(self.content)) as archive:
                unpacked = sum(member.file_size for member in archive.infolist())
            check_limit(self.name, unpacked, MAX_UNPACKED_BYTES, "bytes when unpacked")
        return io.BytesIO(self.content)
