"""Whether a row of a file could be data: how its cells compare with the others in their columns.

A cell's shape is its text with every number made 0, so "3.5" is like "12", and "P7" like "P31".
"""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np

from gdssl_core.datasets.readers import cell_values
from gdssl_core.datasets.readers.cell_values import parse_number
from gdssl_core.datasets.readers.cells import Grid

# The sample is so many rows from each end of the file, and so many columns from each side.
SAMPLED_ROWS, SAMPLED_COLUMNS = 100, 20
# A column whose usual cell has more characters holds prose, in which any text can be data.
PROSE_LENGTH = 20
NUMBER = "\0"


@dataclass(frozen=True)
class Fit:
    """One row's cells in the regular columns, which are those where most shapes recur."""

    # Cells of a shape that other rows have too.
    numbers: list[float]
    familiar_words: int
    # Cells of a shape that no other row has, and those of them that stand where numbers belong.
    foreign: int
    misfits: int
    # Whether the row is one unfamiliar cell that can be no value, such as a title or a source.
    is_remark: bool

    @property
    def familiar(self) -> int:
        return len(self.numbers) + self.familiar_words


class Shapes:
    def __init__(self, grid: Grid) -> None:
        self.grid, self.rows = grid, _ends(np.arange(len(grid.lines)), SAMPLED_ROWS)
        self.columns = _ends(np.flatnonzero(grid.filled[self.rows].any(axis=0)), SAMPLED_COLUMNS)
        self.sample = [grid.row(row, self.columns) for row in self.rows]
        self.usual_filled = float(np.median(grid.filled.sum(axis=1)))
        self.copies = Counter(tuple(map(str.lower, cells)) for cells in self.sample)
        by_column = [list(filter(None, cells)) for cells in zip(*self.sample, strict=True)]
        self.counts = [Counter(filter(None, map(shape_of, cells))) for cells in by_column]
        self.usual = [max(counts, key=counts.__getitem__, default="") for counts in self.counts]
        self.is_prose = [np.median([*map(len, cells)]) > PROSE_LENGTH for cells in by_column]
        self.is_regular = [
            2 * sum(count for count in counts.values() if count > 1) > counts.total()
            for counts in self.counts
        ]

    def fit(self, row: int) -> Fit:
        cells = self.grid.row(row, self.columns)
        # A repeated header does not vouch for itself. A row that is truly common does.
        copies = self.copies[tuple(map(str.lower, cells))]
        own = 1 if copies > max(3, len(self.sample) / 4) else copies
        numbers, familiar_words, foreign, misfits, is_remark = list[float](), 0, 0, 0, False
        for at, cell in enumerate(cells):
            if not (shape := shape_of(cell)):
                continue
            if self.counts[at][shape] > own:
                if shape.startswith(NUMBER):
                    numbers.append(number_in(cell))
                else:
                    familiar_words += self.is_regular[at]
                continue
            foreign += self.is_regular[at] and not self.is_prose[at]
            misfits += self.is_regular[at] and self.usual[at].startswith(NUMBER)
            # In a narrow table, one cell is all that an unlabelled row has.
            is_odd = "0" in self.usual[at] or len(cell.split()) > 2 or self.counts[at].total() == 1
            is_remark = is_odd and self.usual_filled > 2 and not self.is_prose[at]
        is_remark = (is_remark or misfits > 0) and self.grid.filled[row].sum() == 1
        return Fit(numbers, familiar_words, foreign, misfits, bool(is_remark))

    def decimal_mark(self) -> str | None:
        """The mark that the sample shows, or None if it could be either."""
        shown, is_doubtful = set[str](), self.grid.separator == ";"
        for cell in {cell for cells in self.sample for cell in cells if "," in cell or "." in cell}:
            marks = [mark for mark in cell_values.MARKS if parse_number(cell, mark)]
            shown.update(marks if len(marks) == 1 else ())
            is_doubtful |= len(marks) == 2 and "," in cell
        return shown.pop() if len(shown) == 1 else None if is_doubtful else "point"


def shape_of(cell: str) -> str:
    """Empty for a gap."""
    if cell.lower() in cell_values.GAPS_AMONG_NUMBERS:
        return ""
    if number := parse_number(cell, "point") or parse_number(cell, "comma"):
        return NUMBER + number.unit
    return re.sub(r"\d+", "0", cell.casefold())


def number_in(cell: str, mark: str | None = None) -> float:
    """NaN if it holds none."""
    number = parse_number(cell, mark or "point") or parse_number(cell, "comma")
    return number.value if number else np.nan


def _ends(places: np.ndarray, count: int) -> np.ndarray:
    return np.union1d(places[:count], places[-count:])
