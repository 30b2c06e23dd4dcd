"""The first rows of a file: titles, a header of one or two rows, and units or types below it."""

import re
from dataclasses import dataclass, field

import numpy as np

from gdssl_core.datasets.readers import cell_values
from gdssl_core.datasets.readers.cells import Grid
from gdssl_core.datasets.readers.columns import CATEGORIES, LABEL, SET_ASIDE

# A header is looked for among the first rows, and judged against a longer stretch.
TOP_ROWS, JUDGED_ROWS, JUDGED_COLUMNS = 30, 200, 100
# Orange writes a row of types and a row of roles below the names.
_ORANGE_TYPE = re.compile(r"[cdst]|continuous|discrete|string|text|time|")
_ORANGE_ROLE = re.compile(r"((class|meta|ignore|weight|[cmiw]|\S+=\S*)( |$))*")


@dataclass(frozen=True)
class Header:
    # The rows of the grid that hold the names, and the first row of data.
    rows: list[int]
    start: int
    # For each column; a name can be empty.
    names: list[str]
    # By a column's place: the header above its name, and what the file says that it holds.
    groups: dict[int, str] = field(default_factory=dict)
    declared: dict[int, str] = field(default_factory=dict)


def find_header(grid: Grid, present: bool | None) -> Header:
    top = _Top(grid)
    if present is not False and (declared := _read_orange_rows(grid)) is not None:
        return Header([0], int((grid.lines <= grid.lines[0] + 2).sum()), grid.row(0), {}, declared)
    first = top.first_row()
    if not (top.is_header(first) if present is None else present):
        return Header([], first, [""] * grid.places.shape[1])
    upper = next((row for row in (first, first - 1) if top.has_subheaders(row)), None)
    if upper is not None:
        above, below = grid.row(upper), grid.row(upper + 1)
        names = [lower or higher for higher, lower in zip(above, below, strict=True)]
        return Header([upper, upper + 1], top.after_units(upper + 2), names, _spread(above, below))
    names, groups = grid.row(first), dict[int, str]()
    for line, left, right in grid.merged:
        if line == grid.lines[first] and 0 <= left < min(right, len(names)) and names[left]:
            group = names[left]
            for at in range(left, min(right + 1, len(names))):
                groups[at], names[at] = group, f"{group} {at - left + 1}"
    return Header([first], top.after_units(first + 1), names, groups)


def _spread(above: list[str], below: list[str]) -> dict[int, str]:
    """A merged cell holds its text in its first column alone."""
    groups, group = {}, ""
    for at, (higher, lower) in enumerate(zip(above, below, strict=True)):
        if group := (higher or group) if lower else "":
            groups[at] = group
    return groups


def _read_orange_rows(grid: Grid) -> dict[int, str] | None:
    """What the second and third lines declare, if they are Orange's. The third can be blank."""
    rows = {grid.lines[row] - grid.lines[0]: row for row in range(min(3, len(grid.lines)))}
    if grid.separator not in ("\t", ",", "") or 1 not in rows or len(grid.lines) < 4:
        return None
    types = grid.row(1)
    roles = grid.row(2) if 2 in rows else [""] * len(types)
    # A type can also be a list of the column's values.
    typed = all(_ORANGE_TYPE.fullmatch(kind) or " " in kind for kind in types)
    plain = all(map(_ORANGE_TYPE.fullmatch, types)) and "" in roles and all(types[:2])
    if not (typed and all(map(_ORANGE_ROLE.fullmatch, roles)) and (plain or "class" in roles)):
        return None
    declared = {at: CATEGORIES for at, kind in enumerate(types) if kind in ("d", "discrete")}
    for at, role in enumerate(roles):
        if words := {word for word in role.split() if "=" not in word}:
            declared[at] = LABEL if words & {"class", "c"} else SET_ASIDE
    return declared


class _Top:
    """The kinds of cell in the first rows, as masks (rows, columns)."""

    def __init__(self, grid: Grid) -> None:
        # A stray cell far to the right leaves empty columns before it.
        columns = np.flatnonzero(grid.filled[:JUDGED_ROWS].any(axis=0))
        if len(columns) > JUDGED_COLUMNS:
            columns = columns[np.r_[: JUDGED_COLUMNS // 2, -JUDGED_COLUMNS // 2 : 0]]
        flat, shape = grid.text(slice(JUDGED_ROWS), columns), (-1, len(columns))
        numbers = np.fmax(*(cell_values.parse_numbers(flat, mark) for mark in cell_values.MARKS))
        gaps = cell_values.find_gaps(flat, cell_values.GAPS_AMONG_NUMBERS)
        self.grid, self.text = grid, flat.to_numpy(zero_copy_only=False).reshape(shape)
        self.numbers = numbers.reshape(shape)
        self.words = (np.isnan(numbers) & ~gaps).reshape(shape)
        later = slice(min(len(self.text) // 2, TOP_ROWS), None)
        self.numeric = np.isfinite(self.numbers[later]).sum(0) > self.words[later].sum(0)
        # Words where numbers belong.
        self.misfits = self.words[:, self.numeric].sum(axis=1)

    def first_row(self) -> int:
        """The header, or else the first row of data."""
        filled = (self.text != "").sum(axis=1)
        full = (filled > np.median(filled) / 2) & (filled >= min(2, filled.max()))
        best = max(
            range(min(TOP_ROWS, len(filled))),
            key=lambda row: (full[row], self.misfits[row] > 0, len({*self.text[row]} - {""})),
        )
        data_above = 2 * np.isfinite(self.numbers[:best, self.numeric]).sum(1) > self.numeric.sum()
        if 2 * self.misfits[best] > self.numeric.sum() and sum(data_above) < 3:
            return best
        comment = np.array(
            [(cell + self.grid.separator).startswith(("# ", "% ")) for cell in self.text[:, 0]]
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
        new = []
        for first, *cells in self.text[row:, ~self.numeric].T:
            below = set(map(cell_values.name_key, set(cells))) - {""}
            if len(below) < (len(cells) + 1) / 2:
                new.append(first != "" and cell_values.name_key(first) not in below)
        return all(new) if new else unsure

    def _is_units(self, row: int) -> bool:
        if row >= len(self.text):
            return False
        unitless = {*self.text[row]} == {"", "-"}
        # One stray word in a full row is a slip in the data.
        worded = self.misfits[row] > (self.text[row] != "").all()
        return bool(unitless or (worded and np.isnan(self.numbers[row]).all()))

    def after_units(self, row: int) -> int:
        return next((at for at in (row, row + 1) if not self._is_units(at)), row + 2)

    def has_subheaders(self, row: int) -> bool:
        """Whether a name in this row spans several names in the line below."""
        if not 0 <= row < len(self.text) - 2 or np.diff(self.grid.lines[row : row + 2]) > 1:
            return False
        above, below = self.text[row : row + 2]
        continued = (above[1:] == "") | (above[1:] == above[:-1])
        spans = continued & (above[:-1] != "") & (below[:-1] != "") & (below[1:] != "")
        # A title is one cell at the left.
        is_title = not (above[1:] != "").any() and (below != "").all()
        worded = self.misfits[row + 1] > 1 and np.isnan(self.numbers[row : row + 2]).all()
        return bool(spans.any() and worded and not is_title and not above[0].startswith("#"))
