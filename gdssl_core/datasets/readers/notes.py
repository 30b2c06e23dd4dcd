"""The sentences that tell a user what was done to a file."""

from collections.abc import Sequence

LISTED_NAMES = 12
# From an argument of `load_table` to the title of its box on the Upload page.
_BOXES = {
    "encoding": '"Encoding" under "If the file is misread"',
    "keep_as_text": '"Keep as text" under "If the file is misread"',
    "missing": '"Missing values" under "If the file is misread"',
    "sheet": '"Sheet" under "If the file is misread"',
    "unlabelled": '"Unlabelled marker"',
}


class Caution(str):
    """A note on something that may be wrong. `load_table` raises it as a warning."""


def option(argument: str) -> str:
    """Names an option so that users of the command, of Python and of the page all find it."""
    flag = argument.replace("_", "-")
    return f"--{flag} (in Python, {argument}=; on the page, {_BOXES[argument]})"


def listed(names: Sequence[str]) -> str:
    return _first_few([f'"{name[:60]}"' for name in names[:LISTED_NAMES]], len(names))


def listed_lines(lines: Sequence[int]) -> str:
    return _first_few([str(line) for line in lines[:LISTED_NAMES]], len(lines))


def _first_few(shown: list[str], count: int) -> str:
    return ", ".join(shown) + (f" and {count - len(shown):,} more" if count > len(shown) else "")
