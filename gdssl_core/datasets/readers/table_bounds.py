"""Where the table lies among a file's rows: below titles, above totals, with a header or none."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from gdssl_core.common.arrays import Mask
from gdssl_core.common.errors import InputError
from gdssl_core.datasets.readers import cell_values
from gdssl_core.datasets.readers.cells import Grid

# A header is looked for among the first rows, and judged against a longer stretch.
TOP_ROWS, JUDGED_ROWS, JUDGED_COLUMNS = 30, 200, 300
_TOTAL = re.compile(r"(grand |sub)?totals?:?|sum:?|mean:?|average:?", re.IGNORECASE)


@dataclass(frozen=True)
class FoundTable:
    # Indexed by line. Columns without a name are called "column 1" and so on.
    body: pd.DataFrame
    has_header: bool
    notes: list[str]


class _Top:
    """The kinds of cell in the first rows, as masks (rows, columns)."""

    def __init__(self, cells: pd.DataFrame) -> None:
        judged = cells.iloc[:JUDGED_ROWS]
        if cells.shape[1] > JUDGED_COLUMNS:
            judged = judged.iloc[:, np.r_[: JUDGED_COLUMNS // 2, -JUDGED_COLUMNS // 2 : 0]]
        flat = cell_values.tidy_cells(pd.Series(judged.to_numpy().ravel(), dtype="string[pyarrow]"))
        numbers = np.fmax(*(cell_values.parse_numbers(flat, mark) for mark in cell_values.MARKS))
        gaps = cell_values.find_gaps(flat, cell_values.GAPS_AMONG_NUMBERS)
        self.text = flat.to_numpy(object).reshape(judged.shape)
        self.numbers = numbers.reshape(judged.shape)
        self.words = (np.isnan(numbers) & ~gaps).reshape(judged.shape)
        later = slice(min(len(judged) // 2, TOP_ROWS), None)
        self.numeric = np.isfinite(self.numbers[later]).sum(0) > self.words[later].sum(0)
        # Words where numbers belong.
        self.misfits = self.words[:, self.numeric].sum(axis=1)

    def first_row(self, separator: str) -> int:
        """The header, or else the first row of data."""
        filled = (self.text != "").sum(axis=1)
        full = (filled > np.median(filled) / 2) & (filled >= min(2, filled.max()))
        best = max(
            range(min(TOP_ROWS, len(filled))),
            key=lambda row: (full[row], self.misfits[row] > 0, len({*self.text[row]} - {""})),
        )
        data_above = np.isfinite(self.numbers[:best, self.numeric]).mean(1) > 0.5 if best else []
        if 2 * self.misfits[best] > self.numeric.sum() and sum(data_above) < 3:
            return best
        comment = np.array(
            [(cell + separator).startswith(("# ", "% ")) for cell in self.text[:, 0]]
        )
        return int((full & ~comment).argmax())

    def is_header(self, row: int) -> bool:
        numbers = self.numbers[row, self.numeric]
        numbers = numbers[np.isfinite(numbers)]
        # Columns can be named 0, 1, 2, or by year or wavelength.
        ascending = len(numbers) > 1 and (np.diff(numbers) > 0).all()
        if self.misfits[row]:
            return bool(self.misfits[row] >= len(numbers) or ascending or self._is_new(row))
        if len(numbers) > 2 and np.array_equal(numbers, np.arange(len(numbers))):
            return True
        return bool((ascending or not len(numbers)) and self._is_new(row, unsure=not ascending))

    def _is_new(self, row: int, unsure: bool = False) -> bool:
        """Whether the row's value in each column of categories occurs nowhere below it."""
        keyed = [[*map(cell_values.name_key, cells)] for cells in self.text[row:, ~self.numeric].T]
        categories = [keys for keys in keyed if len({*keys[1:]} - {""}) < len(keys) / 2]
        new = [keys[0] not in keys[1:] and keys[0] != "" for keys in categories]
        return all(new) if new else unsure

    def is_units(self, row: int) -> bool:
        if row >= len(self.text):
            return False
        unitless = {*self.text[row]} == {"", "-"}
        # One stray word in a full row is a slip in the data.
        worded = self.misfits[row] > (self.text[row] != "").all()
        return bool(unitless or (worded and np.isnan(self.numbers[row]).all()))


def find_table(name: str, grid: Grid, header: bool | None) -> FoundTable:
    top, notes = _Top(grid.cells), list(grid.notes)
    first = top.first_row(grid.separator)
    has_header = top.is_header(first) if header is None else header
    start = first + has_header
    while has_header and start <= first + 2 and top.is_units(start):
        start += 1
    cells = grid.cells.apply(cell_values.tidy_cells)
    body, names = cells.iloc[start:], cells.iloc[first].tolist()
    skipped = [*cells.index[:first], *cells.index[first + has_header : start]]
    if has_header:
        # Files that were joined end to end repeat it.
        repeats = (body == names).all(axis=1).to_numpy(bool)
        skipped, body = [*skipped, *body.index[repeats]], body[~repeats]
    else:
        names = [""] * len(names)
        notes.append(f"{name} has no header, so its columns are numbered.")
    while len(body) and _is_footer(body.iloc[-1].tolist(), body.iloc[-9:-1]):
        skipped, body = [*skipped, body.index[-1]], body.iloc[:-1]
    if body.empty:
        raise InputError(f"{name} has a header but no rows of data.")
    if skipped:
        lines = ", ".join(map(str, sorted(skipped)[:TOP_ROWS]))
        notes.append(f"Lines of {name} skipped as titles, units or totals: {lines}.")

    filled = (body != "").to_numpy(bool)
    lengths = grid.lengths[body.index]
    usual = int(lengths.mode().max())
    if has_header and grid.lengths.iloc[first] == usual - 1 and filled[:, usual - 1].any():
        # R writes no name above the row names.
        names = ["", *names[:-1]]
    if grid.separator == " " and names[0] == "#" and grid.lengths.iloc[first] == usual + 1:
        # numpy.savetxt writes its header as a comment.
        names = [*names[1:], ""]
    width = max(usual, grid.lengths.iloc[first] if has_header else 0)
    notes += _check_lengths(name, lengths, filled, width)
    kept = [at for at in range(width) if names[at] or filled[:, at].any()]
    if not kept:
        raise InputError(f"{name} is empty.")
    body = body.iloc[:, kept].set_axis(_distinct([names[at] for at in kept]), axis=1)
    return FoundTable(body, has_header, notes)


def _is_footer(row: list[str], above: pd.DataFrame) -> bool:
    at, first = next(((at, cell) for at, cell in enumerate(row) if cell), (0, ""))
    if _TOTAL.fullmatch(first):
        return first not in above.iloc[:, at].tolist()
    return at == 0 and len(row) > 1 and not any(row[1:]) and len(first.split()) > 2


def _check_lengths(name: str, lengths: pd.Series, filled: Mask, width: int) -> list[str]:
    for line in lengths.index[filled[:, width:].any(axis=1)]:
        raise InputError(
            f"Line {line} of {name} has {lengths[line]} cells, but the table has {width} columns. "
            "Put quotation marks round any value that holds the separator."
        )
    used = np.flatnonzero(filled.any(axis=0)).max(initial=0) + 1
    if len(short := lengths.index[lengths < used]):
        return [
            f"Lines of {name} that end early: {len(short):,}, from line {short[0]}. "
            "Their last cells count as empty."
        ]
    return []


def _distinct(names: list[str]) -> list[str]:
    taken: dict[str, str] = {}
    for number, name in enumerate(names, 1):
        name = name or f"column {number}"
        while cell_values.name_key(name) in taken:
            name = f"{name} (column {number})"
        taken[cell_values.name_key(name)] = name
    return list(taken.values())
