"""A question's `choices` as rows to edit. Unlike the file's parser, it takes unfinished ones."""

import re
from collections.abc import Iterable
from typing import NamedTuple

_TICKED = re.compile(r"\s*(?:[-*] )?\[([ xX]?)\](?:\s+(.*))?")


class Row(NamedTuple):
    words: str = ""
    is_ticked: bool = False
    # None where the author ticks the right choice.
    condition: str | None = None


def rows_of(text: str) -> list[Row]:
    """A question with no choices yet has two empty rows."""
    lines = [line for line in text.splitlines() if line.strip()]
    ticks = [_TICKED.fullmatch(line) for line in lines]
    if any(ticks):
        return [
            Row((tick[2] or "").strip(), bool(tick[1].strip())) if tick else Row(line.strip())
            for line, tick in zip(lines, ticks, strict=True)
        ]
    parts = (line.rpartition("|") if "|" in line else (line, "", "") for line in lines)
    return [Row(words.strip(), False, when.strip()) for words, _, when in parts] or [Row(), Row()]


def _line(row: Row) -> str:
    words = " ".join(row.words.splitlines()).strip()
    if row.condition is None:
        return f"[{'x' if row.is_ticked else ' '}] {words}".strip()
    # Words that start as a tick does would turn the whole list into ticks.
    words = words.replace("[", r"\[", 1) if _TICKED.fullmatch(words) else words
    return f"{words} | {' '.join(row.condition.replace('|', ' ').split())}".strip()


def text_of(rows: Iterable[Row]) -> str:
    return "\n".join(map(_line, rows))
