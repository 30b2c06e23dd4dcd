"""Users' names, shortened to fit a picture in a way that still tells them apart."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile


def letters_in(room: int, name: str) -> int:
    """How many of its letters fit where `room` Latin ones do. Chinese ones are twice as wide."""
    wide = any(unicodedata.east_asian_width(letter) in "WF" for letter in name)
    return max(room // 2, 4) if wide else room


def short_names(names: Sequence[str], room: int) -> list[str]:
    """A long name loses its middle. Names that would then be alike keep the part that differs."""
    short = [_without_middle(name, room) for name in names]
    for shared in [name for name, count in Counter(short).items() if count > 1]:
        places = [place for place, name in enumerate(short) if name == shared]
        letters = zip(*(names[place] for place in places), strict=False)
        alike = len([*takewhile(lambda column: len(set(column)) == 1, letters)])
        for place in places:
            short[place] = _around(names[place], alike, room)
    if len(set(short)) < len(short):
        return [f"{place}: {_without_middle(name, room)}" for place, name in enumerate(names, 1)]
    return short


def _around(name: str, place: int, room: int) -> str:
    """The start of the name, and its letters around `place`, from a word's start if one is near."""
    longest = letters_in(room, name)
    nearest = max(0, place - longest // 4)
    start = name.find(" ", nearest, place) + 1 or nearest
    if start > longest // 3:
        name = f"{name[: longest // 3].rstrip()}…{name[start:]}"
    return name if len(name) <= longest else f"{name[: longest - 1].rstrip()}…"


def _without_middle(name: str, room: int) -> str:
    longest = letters_in(room, name)
    if len(name) <= longest:
        return name
    return f"{name[: longest // 2].rstrip()}…{name[-((longest - 1) // 2) :].lstrip()}"
