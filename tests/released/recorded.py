"""What was recorded from the release."""

import json
from pathlib import Path

FOLDER = Path(__file__).with_name("91f3cbb")


def listing(name):
    return json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8"))
