"""The lesson files that a server offers."""

import os
import re
from pathlib import Path

from gdssl_core.common.paths import ASSETS

FOLDER_VARIABLE = "GDSSL_LESSONS"
SHIPPED = ASSETS / "lessons"
SUFFIXES = (".ini", ".txt")


def lesson_files() -> dict[str, Path]:
    """By the name in links: the file's own, less a leading number, which only sets the order."""
    folders = [SHIPPED, *map(Path, filter(None, [os.environ.get(FOLDER_VARIABLE)]))]
    paths = [path for folder in folders for path in sorted(folder.glob("[!.]*"))]
    return {re.sub(r"^\d+-", "", p.stem): p for p in paths if p.suffix.lower() in SUFFIXES}
