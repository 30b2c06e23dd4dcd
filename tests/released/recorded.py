"""What was recorded from each release. Its folder is named after its commit."""

import hashlib
import json
from pathlib import Path

FOLDER, SECOND = (Path(__file__).with_name(commit) for commit in ("91f3cbb", "1402728"))


def listing(name, folder=FOLDER):
    return json.loads((folder / f"{name}.json").read_text(encoding="utf-8"))


def write_listing(name, rows, folder=FOLDER):
    """One entry to a line."""
    lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(row)}" for key, row in rows.items())
    (folder / f"{name}.json").write_text(f"{{\n{lines}\n}}\n")


def secret_of(browser):
    """The cookie of a made-up browser, which leads to its uploads and its votes."""
    return hashlib.sha256(browser.encode()).hexdigest()
