"""One column of a user's table, or one of their arrays, and what it seems to hold."""

import re
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from gdssl_core.common.arrays import Indices, Mask, Matrix
from gdssl_core.common.errors import InputError
from gdssl_core.common.lazy import lazy_property
from gdssl_core.datasets.readers import cell_values

MOST_CATEGORIES = 50
# Words among numbers are typing faults if rarer than this, and categories ("3+") otherwise.
FAULTY_SHARE = 0.05
# Squares of anything larger overflow.
LARGEST = 1e150
_ID_NAME = re.compile(
    r"(^|[\W_])(id|index|idx|no|nr|number|row|key)\.?$|^id[\W_]|^unnamed|^#$|(?-i:[a-z]I[dD]$)",
    re.IGNORECASE,
)
_DATE_NAME = re.compile(r"(^|[\W_])(date|timestamp)($|[\W_])", re.IGNORECASE)
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = rf"\d{{1,4}}[-/.] ?\d{{1,2}}[-/.] ?\d{{1,4}}|.*{_MONTH}.*\d{{4}}|\d+[- ]{_MONTH}[- ]\d+"


@dataclass(frozen=True)
class Categories:
    # Sorted, numbers by value; each with its commonest spelling.
    keys: list[str]
    names: list[str]
    # (n,) places among them, -1 at gaps.
    codes: Indices
    spellings: int


@dataclass(eq=False)
class Column:
    name: str
    # Indexed by line; empty text where the column is an array of numbers.
    cells: pd.Series
    # "point" or "comma", or None where the file does not show which it uses.
    decimal: str | None = "point"
    missing: tuple[str, ...] = ()
    # (n, d), for an array with several numbers to a row.
    block: Matrix | None = None

    def take(self, rows: Indices, lines: pd.Index) -> Self:
        """Row -1 is a gap."""
        cells = pd.Series(self.cells.array.take(rows, allow_fill=True, fill_value=""), lines)
        block = self.block
        if block is not None:
            block = np.where(rows[:, None] < 0, np.nan, block[rows])
        return replace(self, cells=cells, block=block)

    @lazy_property
    def readings(self) -> dict[str, Matrix]:
        """The cells as numbers, by decimal mark."""
        point = cell_values.parse_numbers(self.cells, "point")
        marked = self.cells.str.contains("[.,．，]").any()
        return {
            "point": point,
            "comma": cell_values.parse_numbers(self.cells, "comma") if marked else point,
        }

    @lazy_property
    def own_decimal(self) -> str | None:
        """The mark under which more cells are numbers, if there is one."""
        point, comma = (np.isfinite(self.readings[mark]).sum() for mark in cell_values.MARKS)
        return None if point == comma else "point" if point > comma else "comma"

    @lazy_property
    def _parsed(self) -> Matrix:
        return self.readings[self.own_decimal or self.decimal or "point"]

    @lazy_property
    def _blank(self) -> Mask:
        blank = cell_values.find_gaps(self.cells)
        if self.missing:
            codes, spellings = self.cells.factorize()
            markers = set(map(cell_values.category_key, self.missing))
            blank = (
                blank | np.array([cell_values.category_key(s) in markers for s in spellings])[codes]
            )
        return blank

    @lazy_property
    def _words(self) -> Mask:
        gaps = self._blank | cell_values.find_gaps(self.cells, cell_values.GAPS_AMONG_NUMBERS)
        return np.isnan(self._parsed) & ~gaps

    @lazy_property
    def is_numeric(self) -> bool:
        if self.block is not None:
            return True
        numbers = self._parsed[np.isfinite(self._parsed) & ~self._blank]
        words = self._words.sum()
        many_values = len(np.unique(numbers)) > MOST_CATEGORIES / 2
        return len(numbers) > words and (many_values or words <= 1 + FAULTY_SHARE * len(numbers))

    def numbers(self) -> Matrix:
        """(n, d), NaN at gaps."""
        if self.block is not None:
            numbers = self.block
        else:
            self._refuse(self._words, "which is no number. Mend it, or name it as a missing value.")
            if self.own_decimal is None and self.decimal is None:
                differ = np.abs(self.readings["point"] - self.readings["comma"]) > 0
                self._refuse(differ, "which can be read two ways. Choose the decimal mark.")
            numbers = np.where(self._blank, np.nan, self._parsed)[:, None]
        numbers = np.where(np.isinf(numbers), np.nan, numbers)
        if (np.abs(numbers) > LARGEST).any():
            raise InputError(f'"{self.name}" holds numbers beyond {LARGEST:g}. Scale it down.')
        return numbers

    def _refuse(self, faulty: Mask, cause: str) -> None:
        for line, cell in self.cells[faulty].items():
            raise InputError(f'In line {line}, "{self.name}" is "{cell[:40]}", {cause}')

    @lazy_property
    def gaps(self) -> Mask:
        if self.block is not None:
            return np.isfinite(self.block).sum(axis=1) == 0
        return self._blank | (~np.isfinite(self._parsed) & ~self._words & self.is_numeric)

    @lazy_property
    def categories(self) -> Categories:
        counts = self.cells[~self._blank].value_counts(sort=False)
        keys = {spelling: cell_values.category_key(spelling) for spelling in counts.index}
        names: dict[str, str] = {}
        for spelling in counts.sort_values(ascending=False, kind="stable").index:
            names.setdefault(keys[spelling], spelling)
        order = sorted(
            names, key=lambda k: (0, float(k), "") if cell_values.is_number(k) else (1, 0, k)
        )
        places = {key: place for place, key in enumerate(order)}
        codes = self.cells.map({spelling: places[key] for spelling, key in keys.items()})
        named = [names[key] for key in order]
        return Categories(order, named, codes.fillna(-1).to_numpy(int), len(keys))

    def id_keys(self) -> list[str]:
        """Letter case counts only where ignoring it would make two ids one."""
        keys = [cell_values.category_key(cell) for cell in self.cells]
        return keys if len(set(keys)) == self.cells.nunique() else self.cells.tolist()

    @lazy_property
    def unfit(self) -> str | None:
        """Why the column is a poor feature, if it is."""
        filled = (~self.gaps).sum()
        if not filled:
            return "empty"
        if self.block is not None:
            return None
        if _DATE_NAME.search(self.name):
            return "dates"
        if self.is_numeric:
            distinct = np.unique(self._parsed[~self.gaps])
            whole = (distinct == distinct.round()).all()
            counting = len(distinct) == filled > 9 and np.ptp(distinct) == filled - 1
            named = _ID_NAME.search(self.name) and len(distinct) > filled / 4
            if whole and (counting or named):
                return "ids"
            return "constant" if len(distinct) == 1 else None
        names = self.categories.names
        if len(names) == 1:
            return "constant"
        if self.cells[~self.gaps].str.lower().str.match(_DATE).mean() > 0.8:
            return "dates"
        words = np.mean([len(name.split()) for name in names])
        if len(names) > min(MOST_CATEGORIES, max(0.7 * filled, 5)):
            return "free text" if words > 2 else "ids, or too many categories"
        return "free text" if words > 4 and len(names) > 5 else None
