"""The distinct values of a column, with the spellings of one value taken together."""

import itertools
import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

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
    counts: list[int]
    # (n,) places among them, -1 at gaps.
    codes: Indices
    spellings: int
    # How the gaps that are not empty are written.
    gap_marks: list[str]

    def are_dates(self) -> bool:
        step = len(self.keys) // JUDGED_VALUES + 1
        counts = self.counts[::step]
        dated = (n for key, n in zip(self.keys[::step], counts, strict=True) if _DATE.match(key))
        return sum(dated) > 0.8 * sum(counts)

    @property
    def gap_words(self) -> list[str]:
        """The marks of a gap that could be a category too, such as "NA"."""
        return [mark for mark in self.gap_marks if mark.lower() in cell_values.GAP_WORDS]


def categorise(
    cells: cell_values.Cells, rows: int, key_of: Callable[[str], str | None]
) -> list[Categories]:
    """`cells` are columns of so many rows, one after another. `key_of` gives None for a gap."""
    encoded, width = cells.dictionary_encode(), len(cells) // rows
    spellings = encoded.dictionary.to_numpy(zero_copy_only=False)
    order, ranks = _ranked(list(map(key_of, spellings)))
    # An entry is one spelling in one column.
    offsets = np.repeat(len(spellings) * np.arange(width), rows)
    entry_of_cell, entries = pd.factorize(offsets + encoded.indices.to_numpy())
    column, spelling = np.divmod(entries, len(spellings))
    rank, uses = ranks[spelling], np.bincount(entry_of_cell)
    # The commonest spelling of a category comes first, and names it.
    ordered = np.lexsort((-uses, rank, column))
    ordered = ordered[rank[ordered] >= 0]
    is_first = np.diff(column[ordered] * len(order) + rank[ordered], prepend=-1) > 0
    firsts, category = ordered[is_first], np.cumsum(is_first) - 1
    starts = np.searchsorted(column[firsts], np.arange(width + 1))
    code = np.full(len(entries), -1)
    code[ordered] = category - starts[column[ordered]]

    keys, names = order[rank[firsts]].tolist(), spellings[spelling[firsts]].tolist()
    counts = np.bincount(category, uses[ordered]).astype(int).tolist()
    codes = code[entry_of_cell].reshape(width, rows)
    ways = np.bincount(column[ordered], minlength=width).tolist()
    marks: list[list[str]] = [[] for _ in range(width)]
    for entry in np.flatnonzero((rank < 0) & (spellings != "")[spelling]):
        marks[column[entry]].append(spellings[spelling[entry]])
    spans = itertools.starmap(slice, itertools.pairwise(starts.tolist()))
    return [
        Categories(keys[span], names[span], counts[span], codes[at], ways[at], marks[at])
        for at, span in enumerate(spans)
    ]


def _ranked(keys: list[str | None]) -> tuple[np.ndarray, Indices]:
    """The distinct keys in order, and the place of each given one there. That of None is -1."""
    distinct = {key for key in keys if key is not None}
    numbers = set(filter(cell_values.is_number, distinct))
    order = sorted(numbers, key=lambda key: (float(key), key)) + sorted(distinct - numbers)
    places: dict[str | None, int] = {key: place for place, key in enumerate(order)}
    return np.array(order, object), np.array([places.get(key, -1) for key in keys])
