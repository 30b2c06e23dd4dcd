"""Where the app's files and the user's cache are."""

import os
from pathlib import Path

from platformdirs import user_cache_path

_PACKAGE = Path(__file__).resolve().parents[1]

# A wheel carries the app inside the package; a clone has it beside the package.
APP_FOLDER = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent
ASSETS = APP_FOLDER / "assets"


def cache_folder(name: str) -> Path:
    """A folder for results that can be made again. `GDSSL_CACHE` moves them all."""
    return Path(os.environ.get("GDSSL_CACHE") or user_cache_path("gdssl")) / name
