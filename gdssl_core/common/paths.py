"""Where the app's files and the user's cache are."""

import hashlib
import os
import stat
import sys
import tempfile
from contextlib import suppress
from itertools import count
from pathlib import Path

from platformdirs import user_cache_path

_PACKAGE = Path(__file__).resolve().parents[1]

# A wheel carries the app inside the package; a clone has it beside the package.
APP_FOLDER = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent
ASSETS = APP_FOLDER / "assets"
LAB = ASSETS / "notebooks" / "gdssl_lab.ipynb"


def cache_folder(name: str) -> Path:
    """A folder for results that can be made again. `GDSSL_CACHE` moves them all."""
    return Path(os.environ.get("GDSSL_CACHE") or user_cache_path("gdssl")) / name


def writable_cache_folder(name: str) -> Path:
    """`cache_folder(name)`, created. Where that cannot be written, a temporary folder instead.

    The temporary one is private to this user. Like the cache itself, it is the same for all of the
    user's processes, so a server's replicas share it, and it outlasts a restart.
    """
    try:
        return _made_writable(cache_folder(name))
    except OSError:
        return _made_writable(_temporary_cache() / name)


def _made_writable(folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    # Only a real write shows a read-only disk or a network share's own rules.
    tempfile.TemporaryFile(dir=folder).close()
    return folder


def _temporary_cache() -> Path:
    name = hashlib.sha256(os.fsencode(cache_folder("").absolute())).hexdigest()[:12]
    # Another user can take any name there first. Every process then passes over the same ones.
    folders = (Path(tempfile.gettempdir(), f"gdssl-{name}-{number}") for number in count())
    return next(filter(_made_private, folders))


def _made_private(folder: Path) -> bool:
    with suppress(FileExistsError):
        folder.mkdir(0o700)
    found = folder.lstat()
    # On Windows, each user has a temporary folder of their own.
    is_own = sys.platform == "win32" or found.st_uid == os.getuid()
    return is_own and stat.S_ISDIR(found.st_mode)
