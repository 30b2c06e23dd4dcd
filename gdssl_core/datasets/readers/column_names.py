"""Naming a table's columns, and finding those that a user means."""

import fnmatch
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from difflib import get_close_matches

from gdssl_core.common.errors import InputError
from gdssl_core.datasets.readers.cell_values import name_key
from gdssl_core.datasets.readers.columns import Column
from gdssl_core.datasets.readers.notes import listed


def distinct(names: Sequence[str], groups: Sequence[str] = ()) -> list[str]:
    """An empty name becomes "column 1" and so on. A repeated one takes its group or its number."""
    keys = list(map(name_key, names))
    if all(keys) and len(set(keys)) == len(keys):
        return list(names)
    repeated = {key for key, count in Counter(keys).items() if count > 1}
    taken: dict[str, str] = {}
    for at, name in enumerate(names):
        if groups and groups[at] and keys[at] in repeated:
            name = f"{groups[at]} {name}"
        name = name or f"column {at + 1}"
        while name_key(name) in taken:
            name = f"{name} (column {at + 1})"
        taken[name_key(name)] = name
    return list(taken.values())


class Finder:
    """Looks for columns by name in any letter case, by number from 1, by group or by pattern."""

    def __init__(self, table: str, columns: Mapping[str, Column]) -> None:
        self.table, self.columns = table, list(columns.values())
        self.by_key = {name_key(name): column for name, column in columns.items()}

    def one(self, wanted: str) -> Column | None:
        key = name_key(wanted)
        if key in self.by_key:
            return self.by_key[key]
        if key.isdecimal() and len(key) < 9 and 1 <= int(key) <= len(self.columns):
            return self.columns[int(key) - 1]
        return grouped[0] if len(grouped := self._below(key)) == 1 else None

    def _below(self, key: str) -> list[Column]:
        return [column for column in self.columns if column.group and name_key(column.group) == key]

    def several(self, wanted: str) -> list[Column]:
        """The columns below a header that spans them, or else those that match a pattern."""
        key = name_key(wanted)
        if grouped := self._below(key):
            return grouped
        # Brackets can list characters, as in "lab[12]", or be part of a name, as in "* [mm]".
        for pattern in (key.replace("[", "[[]"), key):
            matches = re.compile(fnmatch.translate(pattern)).match
            found = [
                column
                for name, column in self.by_key.items()
                if matches(name) or (column.group and matches(name_key(column.group)))
            ]
            if found:
                return found
        raise self.absent(wanted, "that matches " * any(mark in wanted for mark in "*?"))

    def absent(self, wanted: str, relation: str = "") -> InputError:
        close = [self.by_key[key].name for key in get_close_matches(name_key(wanted), self.by_key)]
        hint = "The closest are" if close else "It has"
        names = listed(close or [column.name for column in self.columns])
        return InputError(f'{self.table} has no column {relation}"{wanted}". {hint} {names}.')
