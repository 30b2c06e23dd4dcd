"""The lesson files that a server offers."""

import os
import re
from collections.abc import Collection, Sequence
from pathlib import Path

from gdssl_core.common.paths import ASSETS
from gdssl_core.datasets.readers.files import File
from gdssl_core.lessons.file_format import read_lesson
from gdssl_core.lessons.steps import Lesson

FOLDER_VARIABLE = "GDSSL_LESSONS"
SHIPPED = ASSETS / "lessons"
SUFFIXES = (".ini", ".txt")


def lesson_files() -> dict[str, Path]:
    """By the name in links: the file's own, less a leading number, which only sets the order."""
    folders = [SHIPPED, *map(Path, filter(None, [os.environ.get(FOLDER_VARIABLE)]))]
    paths = [path for folder in folders for path in sorted(folder.glob("[!.]*"))]
    return {re.sub(r"^\d+-", "", p.stem): p for p in paths if p.suffix.lower() in SUFFIXES}


def read_own_lesson(files: Sequence[File], views: Collection[str]) -> Lesson:
    """A visitor's lesson, in the form that the server's readers of uploads have."""
    return read_lesson(files[0], views)
