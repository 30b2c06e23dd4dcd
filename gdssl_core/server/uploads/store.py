"""One browser's uploaded files, on disk, where every process of the server finds them.

A store is a folder. It holds each file under the hash of its content, and a JSON record for each
slot, such as "the table in use": {"format": 1, "files": [[name, hash], …], "details": {…}}.
"""

import hashlib
import json
import os
import re
import shutil
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from gdssl_core.common.errors import InputError
from gdssl_core.common.output_files import replacing
from gdssl_core.common.paths import writable_cache_folder
from gdssl_core.server.uploads import answers, limits

if TYPE_CHECKING:
    from gdssl_core.readers.files import File

Result = TypeVar("Result")
FORMAT = 1
_HASH = re.compile("[0-9a-f]{64}")


@dataclass(frozen=True)
class StoredFile:
    name: str
    path: Path

    def open(self) -> "File":
        from gdssl_core.readers.files import File  # Slow to import.

        with suppress(OSError):
            if _hash(content := self.path.read_bytes()) == self.path.name:
                return File(self.name, content)
        raise InputError(f"The server's copy of {self.name} is lost or damaged. Upload it again.")


class DamagedFile(StoredFile):
    """Stands for the files of a record that cannot be read. It is removed or replaced like them."""

    def open(self) -> "File":
        raise InputError(
            "The server's record of your upload is damaged, so it cannot be opened. Upload the "
            "file again."
        )


@dataclass(frozen=True)
class Record:
    files: tuple[StoredFile, ...]
    # How the files are to be read.
    details: dict[str, Any]


def with_files(read: Callable[..., Result], files: Sequence[StoredFile], *arguments: Any) -> Result:
    """Opens the files, and calls `read` on them. A worker can thus fetch the bytes for itself."""
    return read([file.open() for file in files], *arguments)


class UploadStore:
    """The files of the browser that holds `secret`. The folder's name does not give that away."""

    def __init__(self, secret: str) -> None:
        self.folder = writable_cache_folder("uploads") / _hash(secret.encode())
        self._damaged = DamagedFile("a damaged upload", self.folder / "damaged")

    def add(self, slot: str, name: str, content: bytes) -> None:
        """Puts a new file in the slot, in place of the one that was there."""
        own = bytes_in(self.folder)
        taken = sum(map(bytes_in, _store_folders())) - own
        limit = limits.DISK_PER_MEMORY * limits.memory_bytes()
        limits.check_room("disk", own + len(content), taken, limit)
        stored = StoredFile(name, self.folder / _hash(content))
        self._write(stored.path, content)
        self.put(slot, [stored], {})

    def put(self, slot: str, files: Sequence[StoredFile], details: Mapping[str, Any]) -> None:
        """Writes the slot's record, for files that are already in the store."""
        # A tab that was left open can still ask for a file that another has removed.
        if not all(file.path.exists() for file in files):
            return
        earlier, listed = self.get(slot), [(file.name, file.path.name) for file in files]
        record = {"format": FORMAT, "files": listed, "details": details}
        self._write(self.folder / f"{slot}.json", json.dumps(record).encode())
        self._delete_unless_listed(earlier.files if earlier else ())

    def get(self, slot: str) -> Record | None:
        """The slot's record. Each use restarts the time for which the store is kept."""
        expire(self.folder)
        try:
            stored = (self.folder / f"{slot}.json").read_bytes()
            os.utime(self.folder)
        except OSError:
            return None
        with suppress(ValueError, KeyError, TypeError, AttributeError):
            found = json.loads(stored)
            if found["format"] > FORMAT:
                return None
            listed, details = found["files"], found["details"]
            are_named = all(type(name) is str and _HASH.fullmatch(key) for name, key in listed)
            if listed and are_named and answers.are_valid(details):
                files = tuple(StoredFile(name, self.folder / key) for name, key in listed)
                return Record(files, details)
        return Record((self._damaged,), {})

    def records(self) -> dict[str, Record]:
        found = {path.stem: self.get(path.stem) for path in sorted(self.folder.glob("*.json"))}
        return {slot: record for slot, record in found.items() if record}

    def remove(self, file: StoredFile) -> None:
        """Deletes the file, and every record that names it."""
        for slot, record in self.records().items():
            if file in record.files:
                (self.folder / f"{slot}.json").unlink(missing_ok=True)
                self._delete_unless_listed(record.files)

    def clear(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)

    def _delete_unless_listed(self, files: Sequence[StoredFile]) -> None:
        listed = {file.path for record in self.records().values() for file in record.files}
        paths = {file.path for file in files}
        if self._damaged in files:
            # Its record no longer tells which files were its own.
            paths = {path for path in self.folder.glob("*") if _HASH.fullmatch(path.name)}
        for path in paths - listed:
            path.unlink(missing_ok=True)

    def _write(self, path: Path, content: bytes) -> None:
        expire(self.folder)
        try:
            self.folder.mkdir(0o700, parents=True, exist_ok=True)
            with replacing(path) as file:
                file.write(content)
        except OSError as error:
            raise InputError(f"The server cannot store your file: {error.strerror}.") from error


def delete_expired() -> None:
    for folder in _store_folders():
        expire(folder)


def expire(folder: Path, hours: float = limits.HOURS_KEPT) -> None:
    with suppress(OSError):
        if time.time() - folder.stat().st_mtime > hours * 3600:
            shutil.rmtree(folder)


def _store_folders() -> list[Path]:
    return list(writable_cache_folder("uploads").glob("*"))


def bytes_in(folder: Path) -> int:
    # Another process may delete the folder meanwhile.
    with suppress(OSError):
        return sum(path.stat().st_size for path in folder.iterdir())
    return 0


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
