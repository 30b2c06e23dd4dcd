"""The numbers in all columns of a file, found at once: a wide table has thousands of columns."""

from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
import pyarrow as pa

from gdssl_core.common.arrays import Indices, Mask, Matrix
from gdssl_core.common.lazy import lazy_property
from gdssl_core.datasets.readers import cell_values
from gdssl_core.datasets.readers.categories import Categories, categorise
from gdssl_core.datasets.readers.cell_values import Cells
from gdssl_core.datasets.readers.files import Reading


class Facts(NamedTuple):
    """About one column. All but the first two describe its numbers."""

    # Cells that are neither a number nor a gap.
    words: int
    # Cells such as "1,234", where nothing shows which mark is the decimal one.
    ambiguous: int
    numbers: int
    distinct: int
    whole: bool
    lowest: float
    highest: float


class Survey:
    """`written` holds one column after another. The arrays are (columns, rows)."""

    def __init__(
        self, written: Cells, lines: pd.Index, reading: Reading, separator: str = ""
    ) -> None:
        self.written, self.lines, self.reading, self.separator = written, lines, reading, separator
        self.markers = set(map(cell_values.category_key, reading.missing))
        self.kept = set(map(cell_values.name_key, reading.keep_as_text))
        cells, shape = cell_values.tidy_cells(written), (len(written) // len(lines), len(lines))

        plain = cell_values.parse_plain_numbers(cells, ".,")
        odd = np.isnan(plain)
        # The other cells mostly repeat, so each spelling is judged once.
        encoded = cells.filter(odd).dictionary_encode()
        spellings, codes = encoded.dictionary, np.asarray(encoded.indices)
        others = {mark: cell_values.parse_numbers(spellings, mark) for mark in cell_values.MARKS}

        def numbers_under(mark: str) -> Matrix:
            numbers = _under(mark, cells, plain)
            numbers[odd] = others[mark][codes]
            return numbers.reshape(shape)

        self.numbers, self.ambiguous = numbers_under("point"), np.zeros(shape, bool)
        self.decimal: str | None = "point"
        with_comma = cell_values.holding(cells, ",") & ~odd
        agree = np.array_equal(others["point"], others["comma"], equal_nan=True)
        if not agree or with_comma.any() or separator == ";" or reading.decimal == "comma":
            self._choose_marks(self.numbers, numbers_under("comma"), with_comma.reshape(shape))

        gaps = np.isin(plain, [float(key) for key in self.markers if cell_values.is_number(key)])
        gaps[odd] = self._find_gaps(spellings)[codes]
        self.words = np.isnan(self.numbers) & ~gaps.reshape(shape)
        self.numbers[gaps.reshape(shape) | np.isinf(self.numbers)] = np.nan
        self.facts = self._gather_facts()

    def _find_gaps(self, spellings: Cells) -> Mask:
        gaps = cell_values.find_gaps(spellings, cell_values.GAPS_AMONG_NUMBERS)
        if not self.markers:
            return gaps
        keys = map(cell_values.category_key, spellings.to_pylist())
        return gaps | np.array([key in self.markers for key in keys], bool)

    def _choose_marks(self, point: Matrix, comma: Matrix, with_comma: Mask) -> None:
        """A column takes the mark under which more of its cells are numbers, or else the file's."""
        leaning = np.sign(np.isfinite(comma).sum(axis=1) - np.isfinite(point).sum(axis=1))
        shown = {"comma" if side > 0 else "point" for side in np.unique(leaning) if side}
        # Where a comma is the decimal mark, spreadsheets part the cells with semicolons.
        unsure = self.separator == ";" or (with_comma & np.isfinite(point)).any()
        guess = shown.pop() if len(shown) == 1 else None if unsure else "point"
        self.decimal = self.reading.decimal or guess
        undecided = leaning[:, None] == 0
        has_commas = (leaning[:, None] > 0) | (undecided & (self.decimal == "comma"))
        self.numbers = np.where(has_commas, comma, point)
        with np.errstate(invalid="ignore"):
            self.ambiguous = undecided & (self.decimal is None) & (np.abs(point - comma) > 0)

    def _gather_facts(self) -> list[Facts]:
        # NaN sorts last, and fails every comparison.
        ordered = np.sort(self.numbers, axis=1)
        counts = (~np.isnan(ordered)).sum(axis=1)
        found: tuple[Any, ...] = (
            self.words.sum(axis=1),
            self.ambiguous.sum(axis=1),
            counts,
            (ordered[:, 1:] > ordered[:, :-1]).sum(axis=1) + (counts > 0),
            ~(ordered > np.floor(ordered)).any(axis=1),
            ordered[:, 0],
            ordered[np.arange(len(ordered)), counts - 1],
        )
        return list(map(Facts, *(values.tolist() for values in found)))

    def cells(self, place: int) -> Cells:
        """Of one column, as written."""
        return self.written.slice(place * len(self.lines), len(self.lines))

    def categories(self, place: int) -> Categories:
        """Columns of numbers are seldom asked for theirs, so they are not prepared."""
        if place in self._categories_of_words:
            return self._categories_of_words[place]
        return self._categorise([place])[0]

    @lazy_property
    def _categories_of_words(self) -> dict[int, Categories]:
        places = [at for at, facts in enumerate(self.facts) if facts.words >= facts.numbers]
        return dict(zip(places, self._categorise(places), strict=True)) if places else {}

    def _categorise(self, places: list[int]) -> list[Categories]:
        cells = cell_values.tidy_cells(pa.concat_arrays(list(map(self.cells, places))))
        return categorise(cells, len(self.lines), self.key_of)

    def key_of(self, spelling: str) -> str | None:
        """Its `category_key`, or None if it is a gap in a column of categories."""
        key = cell_values.category_key(spelling)
        usual = spelling.lower() in cell_values.GAPS
        is_gap = key in self.markers or (usual and cell_values.name_key(spelling) not in self.kept)
        return None if is_gap else key

    def take(self, rows: Indices, lines: pd.Index) -> Self:
        """Row -1 is a gap."""
        starts = len(self.lines) * np.arange(len(self.facts))[:, None]
        places = pa.array((starts + rows).ravel(), mask=np.tile(rows < 0, len(starts)))
        written = self.written.take(places).fill_null("")
        return type(self)(written, lines, self.reading, self.separator)


def _under(mark: str, cells: Cells, plain: Matrix) -> Matrix:
    """`plain` took either mark as the decimal one. The other mark can only set off thousands."""
    numbers, foreign = plain.copy(), cell_values.holding(cells, cell_values.MARKS[mark][1])
    thousands = cell_values.matches(cells.filter(foreign), r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
    numbers[foreign] = np.rint(1000 * np.where(thousands, plain[foreign], np.nan))
    return numbers
