"""One column of a user's table, or one of their arrays, and what it seems to hold."""

import re
from collections import Counter
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy import sparse

from gdssl_core.common.arrays import Mask, Matrix
from gdssl_core.common.errors import InputError
from gdssl_core.common.lazy import lazy_property
from gdssl_core.datasets.readers import cell_values
from gdssl_core.datasets.readers.categories import Categories
from gdssl_core.datasets.readers.files import Reading
from gdssl_core.datasets.readers.notes import option
from gdssl_core.datasets.readers.survey import Facts, Survey

MOST_CATEGORIES = 50
# Words among numbers are typing faults if rarer than this, and categories ("3+") otherwise.
FAULTY_SHARE = 0.05
# Squares of anything larger overflow.
LARGEST = 1e150
# Reasons to leave a column out.
IDS, MANY_VALUES, TEXT, DATES = "ids", "ids, or too many categories", "free text", "dates"
SET_ASIDE, CONSTANT = "set aside by the file", "constant"
# What a file can declare about a column, beside DATES and SET_ASIDE.
CATEGORIES, LABEL, ROW_NAMES = "categories", "label", "row names"

ID_NAME = re.compile(
    r"(^|[\W_])(id|index|idx|no|nr|number|row|key)\.?$|^id[\W_]|^unnamed|^#$|^__index"
    r"|(?-i:[a-z]I[dD]$)",
    re.IGNORECASE,
)
_DATE_NAME = re.compile(r"(^|[\W_])(date|timestamp)($|[\W_])", re.IGNORECASE)
_CODE = re.compile(r"(?=.*\d)(?=.*[^\W\d])")


class Column:
    """The column at `place` in a survey, or one made of `cells` that are indexed by line."""

    # (n, d), dense or sparse and in the file's own type, for an array with several numbers to a
    # row. The cells of such a column are empty on just the rows that the array lacks.
    block: Any = None
    # A header above this column and its neighbours, which chooses them all.
    group = ""
    # What the file itself says that the column holds, such as CATEGORIES.
    declared = ""

    def __init__(
        self, name: str, cells: Survey | pd.Series, place: int = 0, reading: Reading | None = None
    ) -> None:
        if not isinstance(cells, Survey):
            written = pa.array(cells.tolist(), pa.string())
            cells = Survey(written, cells.index, (reading or Reading()).of_values())
        self.name, self.survey, self.place = name, cells, place

    def moved(self, name: str, survey: Survey, block: Any) -> "Column":
        """The same column under another name, or with other rows."""
        column = Column(name, survey, self.place)
        column.block, column.group, column.declared = block, self.group, self.declared
        return column

    @property
    def facts(self) -> Facts:
        return self.survey.facts[self.place]

    @property
    def tidied(self) -> cell_values.Cells:
        return cell_values.tidy_cells(self.survey.cells(self.place))

    @lazy_property
    def cells(self) -> pd.Series:
        """Tidied, and indexed by line."""
        return pd.Series(pd.arrays.ArrowStringArray(self.tidied), self.survey.lines)

    @lazy_property
    def categories(self) -> Categories:
        return self.survey.categories(self.place)

    @lazy_property
    def _words(self) -> Counter[str]:
        return Counter(self.tidied.filter(self.survey.words[self.place]).to_pylist())

    @lazy_property
    def gap_word(self) -> str | None:
        """One word that recurs among measurements, such as "unknown", stands for no value."""
        facts = self.facts
        if facts.words < 2 or facts.distinct <= min(MOST_CATEGORIES, max(facts.numbers, 10)) / 2:
            return None
        word = next(iter(self._words))
        alone = len(set(map(str.lower, self._words))) == 1 and word.lower() not in self.survey.kept
        return word if alone and not re.search(r"\d", word) else None

    @lazy_property
    def is_numeric(self) -> bool:
        facts = self.facts
        if self.block is not None or self.declared == CATEGORIES:
            return self.block is not None
        if self.gap_word:
            return True
        if not 0 < facts.words < facts.numbers:
            return facts.numbers > facts.words
        rare = facts.words <= 1 + FAULTY_SHARE * facts.numbers
        # Ids such as "PC 17599" among "349909" are no typing faults.
        codes = sum(bool(_CODE.match(word)) for word in self._words)
        ids = codes > max(1, facts.words / 3) and (not rare or facts.distinct > 0.9 * facts.numbers)
        return not (facts.whole and ids) and (rare or facts.distinct > MOST_CATEGORIES / 2)

    def numbers(self) -> Matrix:
        """(n, 1), NaN at gaps."""
        facts = self.facts
        if facts.words and not self.gap_word:
            cause = f"which is no number. Mend it, or name it with {option('missing')}."
            self._refuse(self.survey.words[self.place], cause)
        if facts.ambiguous:
            cause = "which can be read two ways. Choose the decimal mark."
            self._refuse(self.survey.ambiguous[self.place], cause)
        check_size(self.name, max(-facts.lowest, facts.highest))
        return self.survey.numbers[self.place, :, None]

    def _refuse(self, faulty: Mask, cause: str) -> None:
        for line, cell in self.cells[faulty].items():
            raise InputError(f'In line {line}, "{self.name}" is "{cell[:40]}", {cause}')

    @property
    def gaps(self) -> Mask:
        if self.block is not None:
            absent = self.categories.codes < 0
            return absent if sparse.issparse(self.block) else absent | self._without_numbers
        if not self.is_numeric:
            return self.categories.codes < 0
        faults = self.survey.words[self.place] & (self.gap_word is None)
        return np.isnan(self.survey.numbers[self.place]) & ~faults

    @lazy_property
    def _without_numbers(self) -> Mask:
        return ~np.isfinite(self.block).any(axis=1)

    @lazy_property
    def unfit(self) -> str | None:
        """Why the column is a poor feature, if it is."""
        if self.block is not None:
            return "empty" if self.gaps.all() else None
        if not self.is_numeric and not self.categories.names:
            return "empty"
        if self.declared in (DATES, SET_ASIDE):
            return self.declared
        if _DATE_NAME.search(self.name):
            return DATES
        if self.is_numeric:
            facts = self.facts
            counting = 9 < facts.numbers == facts.distinct == facts.highest - facts.lowest + 1
            if facts.whole and (counting or self._has_numbered_ids()):
                return IDS
            return CONSTANT if facts.distinct == 1 else None
        found = self.categories
        count, filled = len(found.names), sum(found.counts)
        if count == 1:
            return CONSTANT
        if found.are_dates():
            return DATES
        if self._is_named_id(count, filled, 0.99):
            return IDS
        words = sum(name.count(" ") + 1 for name in found.names) / count
        if count > min(MOST_CATEGORIES, max(0.7 * filled, 5)):
            return TEXT if words > 2 else MANY_VALUES
        return TEXT if words > 4 and count > 5 else None

    def _has_numbered_ids(self) -> bool:
        facts = self.facts
        if self._is_named_id(facts.distinct, facts.numbers, 0.25):
            return True
        if not 9 < facts.numbers == facts.distinct:
            return False
        # No measurement is written as 007.
        lowest = int(np.argmax(self.survey.numbers[self.place] == facts.lowest))
        return bool(re.fullmatch(r"0\d\d+", self.survey.cells(self.place)[lowest].as_py()))

    def _is_named_id(self, distinct: int, filled: int, least_share: float) -> bool:
        if self.declared == ROW_NAMES:
            return distinct == filled
        return distinct > least_share * filled and bool(ID_NAME.search(self.name))


def check_size(name: str, largest: float) -> None:
    if largest > LARGEST:
        raise InputError(f'"{name}" holds numbers beyond {LARGEST:g}. Scale it down.')
