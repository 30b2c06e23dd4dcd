"""Other people's files: from the folder that GDSSL_DATA names, or downloaded once."""

import csv
import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TypeVar

from gdssl_core.common import progress
from gdssl_core.common.errors import InputError
from gdssl_core.common.paths import ASSETS, cache_folder

Content = TypeVar("Content")

SECONDS_OF_SILENCE = 15


@cache
def registry() -> dict[str, tuple[str, str]]:
    """By file name: its checksum and its pinned address."""
    with (ASSETS / "downloads.csv").open(encoding="utf-8", newline="") as listing:
        return {row["file"]: (row["checksum"], row["url"]) for row in csv.DictReader(listing)}


def data_folder() -> Path:
    return Path(os.environ.get("GDSSL_DATA") or cache_folder("data"))


class _Progress:
    """The progress bar that pooch expects."""

    def __init__(self, name: str) -> None:
        self.text, self.total, self.done = f"Downloading {name}", 0, 0

    def update(self, size: int) -> None:
        self.done += size
        progress.report(self.text, min(self.done / (self.total or 1), 0.99))

    def reset(self) -> None:
        self.done = 0

    def close(self) -> None:
        progress.report(self.text, 1)


def fetch(name: str) -> Path:
    """A download is checked before it gets its name, so a cut-off one leaves nothing behind."""
    path, (checksum, url) = data_folder() / name, registry()[name]
    by_hand = f"Save {url} as {path}, then try again."
    if os.environ.get("GDSSL_DATA"):
        if not path.is_file():
            raise InputError(f"{name} is not in the folder that GDSSL_DATA names. {by_hand}")
        return path
    import pooch

    downloader = pooch.HTTPDownloader(_Progress(name), 2**18, timeout=SECONDS_OF_SILENCE)
    try:
        pooch.retrieve(url, checksum, path.name, path.parent, downloader=downloader)
    except ValueError as error:
        raise InputError(f"The download of {name} has the wrong checksum. {by_hand}") from error
    except OSError as error:
        raise InputError(f"{name} could not be downloaded and saved. {by_hand}") from error
    return path


def read(name: str, parse: Callable[[Path], Content]) -> Content:
    path = fetch(name)
    try:
        return parse(path)
    # Each parser has its own exceptions for a file that is not what its name says.
    except Exception as error:
        url = registry()[name][1]
        raise InputError(f"{path} is damaged or another file. Replace it with {url}.") from error
