"""Where the app's files and the user's cache are."""

import atexit
import os
import shutil
import tempfile
from functools import cache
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

    The temporary one is private to this user, and lasts as long as this process.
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


@cache
def _temporary_cache() -> Path:
    folder = tempfile.mkdtemp(prefix="gdssl-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)
