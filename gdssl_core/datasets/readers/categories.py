"""The distinct values of a column, with the spellings of one value taken together."""

import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from gdssl_core.common.arrays import Indices
from gdssl_core.datasets.readers import cell_values

_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = re.compile(
    rf"\d{{1,4}}[-/.] ?\d{{1,2}}[-/.] ?\d{{1,4}}|.{{0,30}}{_MONTH}.{{0,30}}\d{{4}}"
    rf"|\d+[- ]{_MONTH}[- ]\d+"
)
# So many values show whether a column holds dates.
JUDGED_VALUES = 500


@dataclass(frozen=True)
class Categories:
    # Sorted, numbers by value; each with its commonest spelling, and how many rows have it.
    keys: list[str]
    names: list[str]
    counts: Indices
    # (n,) places among them, -1 at gaps.
    codes: Indices
    spellings: int
    # How the gaps that are not empty are written.
    gap_marks: list[str]

    def are_dates(self) -> bool:
        step = len(self.keys) // JUDGED_VALUES + 1
        counts = self.counts[::step].tolist()
        dated = (n for key, n in zip(self.keys[::step], counts, strict=True) if _DATE.match(key))
        return sum(dated) > 0.8 * sum(counts)

    @property
    def gap_words(self) -> list[str]:
        """The marks of a gap that could be a category too, such as "NA"."""
        return [mark for mark in self.gap_marks if mark.lower() in cell_values.GAP_WORDS]


def categorise(cells: cell_values.Cells, is_gap: Callable[[str, str], bool]) -> Categories:
    """`is_gap` is given a spelling and its key."""
    encoded = cells.dictionary_encode()
    spellings, rows = encoded.dictionary.to_pylist(), encoded.indices.to_numpy()
    keys: list[str | None] = [None] * len(spellings)
    names: dict[str, str] = {}
    for at in np.argsort(-np.bincount(rows), kind="stable").tolist():
        key = cell_values.category_key(spellings[at])
        if not is_gap(spellings[at], key):
            keys[at] = key
            names.setdefault(key, spellings[at])
    numbers = set(filter(cell_values.is_number, names))
    order = sorted(numbers, key=lambda key: (float(key), key)) + sorted(names.keys() - numbers)
    places: dict[str | None, int] = {key: place for place, key in enumerate(order)}
    codes = np.array([places.get(key, -1) for key in keys])[rows]
    marks = [text for text, key in zip(spellings, keys, strict=True) if text and key is None]
    counts, named = np.bincount(codes + 1)[1:], [names[key] for key in order]
    return Categories(order, named, counts, codes, len(keys) - keys.count(None), marks)
