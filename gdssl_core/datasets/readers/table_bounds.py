"""Where the table lies among a file's rows. A row that could be data is never left out."""

import re
from dataclasses import replace
from functools import cache, partial
from itertools import takewhile
from typing import Any

import numpy as np
import pandas as pd

from gdssl_core.common.arrays import Indices, Matrix
from gdssl_core.common.errors import InputError
from gdssl_core.datasets.readers.cell_values import name_key
from gdssl_core.datasets.readers.cells import Grid
from gdssl_core.datasets.readers.columns import ROW_NAMES, TYPED_AS_TEXT, Column
from gdssl_core.datasets.readers.files import Reading, check_limit
from gdssl_core.datasets.readers.header_rows import Header, find_header
from gdssl_core.datasets.readers.notes import Caution, listed_lines
from gdssl_core.datasets.readers.row_shapes import Shapes, number_in
from gdssl_core.datasets.readers.table import Table, distinct

MOST_FOOTERS = 20
_CAPTION = re.compile(
    r"((grand |sub)?totals?|sum|mean|average|median|min|max|sd|std|stdev|sem|count|n):?", re.I
)
_STATISTICS: list[Any] = [np.sum, np.mean, np.median, np.min, np.max, len, partial(np.std, ddof=1)]
_STATISTICS += [lambda values: np.std(values, ddof=1) / np.sqrt(len(values))]


def find_table(name: str, grid: Grid, reading: Reading, most_rows: int) -> Table:
    shapes = Shapes(grid)
    header = find_header(name, shapes, reading.header)
    mark = reading.decimal or shapes.decimal_mark()
    reading = replace(reading, header=bool(header.rows), decimal=mark)
    rows, notes = _rows_of_data(name, shapes, header, reading)
    check_limit(name, len(rows), most_rows, "rows")
    names, filled, lengths = header.names, grid.filled[rows], grid.lengths[rows]
    usual = int(lengths.max() - np.bincount(lengths)[::-1].argmax())
    named = int(grid.lengths[header.rows].max(initial=0))
    if named and named == usual - 1 and filled[:, usual - 1].any():
        # R writes no name above the row names.
        names = ["", *names[:-1]]
    if grid.separator == " " and names[0] == "#" and named == usual + 1:
        # numpy.savetxt writes its header as a comment.
        names = [*names[1:], ""]
    width = max(usual, named)
    notes += _check_lengths(name, grid, rows, width)
    used = set(np.flatnonzero(filled.any(axis=0)).tolist())
    if not (kept := [at for at in range(width) if names[at] or at in used]):
        raise InputError(f"{name} is empty.")

    declared = dict.fromkeys(grid.typed_as_text, TYPED_AS_TEXT) | header.declared
    if named and not names[kept[0]]:
        declared[kept[0]] = ROW_NAMES
    groups, lines = [header.groups.get(at, "") for at in kept], pd.Index(grid.lines[rows])
    titles = distinct([names[at] for at in kept], groups)
    columns = [
        Column(title, grid.column(at, rows), lines, reading, None, group, declared.get(at, ""))
        for title, at, group in zip(titles, kept, groups, strict=True)
    ]
    if not named:
        notes.insert(0, f"{name} has no header, so its columns are numbered.")
    if mark == "comma":
        notes.append(f"{name} has decimal commas.")
    return replace(Table.of(name, columns, [*grid.notes, *notes]), sheets=grid.sheets)


def _rows_of_data(
    name: str, shapes: Shapes, header: Header, reading: Reading
) -> tuple[Indices, list[str]]:
    grid = shapes.grid
    everything = np.arange(len(grid.lines))
    rows = np.setdiff1d(everything[header.start :], _repeated_headers(shapes, header))
    titles = np.setdiff1d(everything, [*header.rows, *rows])
    end = len(rows) - _count_footers(shapes, rows, reading)
    if not end:
        raise InputError(f"{name} has a header but no rows of data.")
    rows, footers = rows[:end], rows[end:]
    # Two cells at most, since a sound row that lacks its privileged values can be far from full.
    thin = rows[grid.filled[rows].sum(axis=1) <= min(2, shapes.usual_filled / 3)]
    remarks = (
        (str, "skipped as titles, units or repeated headers", titles),
        (Caution, "skipped as totals or remarks below the table", footers),
        (Caution, "that are nearly empty, but count as rows of data", thin),
    )
    return rows, [
        kind(f"Lines of {name} {remark}: {listed_lines(grid.lines[found].tolist())}.")
        for kind, remark, found in remarks
        if len(found)
    ]


def _repeated_headers(shapes: Shapes, header: Header) -> list[int]:
    """Tables that were joined end to end repeat the header, with its title and its units."""
    if not header.rows:
        return []
    grid, first, found = shapes.grid, header.rows[0], []
    names, at = [*map(name_key, grid.row(first))], int(grid.filled[first].argmax())
    for row in np.flatnonzero(grid.holds(at, grid.row(first)[at])).tolist():
        if row >= header.start and [*map(name_key, grid.row(row))] == names:
            below = range(1, min(header.start - first, len(grid.lines) - row))
            found += [row, *(row + n for n in below if grid.row(row + n) == grid.row(first + n))]
            # Where the first block has a title, so may the others, however short.
            if first and grid.filled[row - 1].sum() == 1 and shapes.usual_filled > 2:
                found.append(row := row - 1)
            while row > header.start and shapes.fit(row - 1).is_remark:
                found.append(row := row - 1)
    return found


def _count_footers(shapes: Shapes, rows: Indices, reading: Reading) -> int:
    """How many of the last rows are remarks, or sum up the rows above them."""
    grid, last = shapes.grid, rows[1:][-MOST_FOOTERS:].tolist()
    steps = np.diff(grid.lines[rows])
    after_blanks = rows[1:][steps > np.median(steps)] if len(steps) else rows[:0]
    first_apart = min(set(after_blanks.tolist()) & set(last), default=len(grid.lines))
    fits = {row: shapes.fit(row) for row in last}
    most = len(list(takewhile(lambda row: not fits[row].familiar_words, reversed(last))))

    @cache
    def numbers(at: int) -> Matrix:
        return Column("", grid.column(at, rows), pd.Index(rows), reading).numbers.values

    def is_footer(row: int, body: slice) -> bool:
        fit, cells = (
            fits[row],
            dict(zip(shapes.columns, grid.row(row, shapes.columns), strict=True)),
        )
        has_caption = any(map(_CAPTION.fullmatch, cells.values()))
        if fit.is_remark or (has_caption and fit.misfits):
            return True
        # "Total" can be a firm, and "Average" a grade, so the numbers must bear the caption out.
        is_marked = has_caption or row >= first_apart
        given = {at: cell for at, cell in cells.items() if not np.isnan(number_in(cell))}
        if len(given) < (1 if is_marked else 2):
            return False
        # A caption in another language is just a foreign word, as a rare class is.
        statistics = _STATISTICS if is_marked else [np.sum, np.mean] if fit.foreign else [np.sum]
        above = [(cell, numbers(at)[body]) for at, cell in given.items()]
        return any(_sums_up(one, above, reading, has_caption) for one in statistics)

    counts = range(most, 0, -1)
    return next((n for n in counts if all(is_footer(row, slice(-n)) for row in last[-n:])), 0)


def _sums_up(
    statistic: Any, cells: list[tuple[str, Matrix]], reading: Reading, has_caption: bool
) -> bool:
    """Whether the statistic of the numbers above each cell gives that cell, as it is rounded."""
    is_telling = has_caption
    for cell, above in cells:
        value, above = number_in(cell, reading.decimal), above[~np.isnan(above)]
        decimals = len(found[1]) if (found := re.search(r"[.,](\d+)\D*$", cell)) else 0
        rounding = 0.51 * 10.0**-decimals if decimals or has_caption else 0
        if len(above) < 2 or abs(statistic(above) - value) > max(rounding, abs(value) / 1e6):
            return False
        # Any row of 0 and 1 holds minima and maxima.
        is_telling |= (above == value).sum() <= 2
    return is_telling


def _check_lengths(name: str, grid: Grid, rows: Indices, width: int) -> list[str]:
    filled, lines, lengths = grid.filled[rows], grid.lines[rows], grid.lengths[rows]
    for at in np.flatnonzero(filled[:, width:].any(axis=1)):
        raise InputError(
            f"Line {lines[at]} of {name} has {lengths[at]} cells, but the table has {width} "
            "columns. Put quotation marks round any value that holds the separator."
        )
    used = np.flatnonzero(filled.any(axis=0)).max(initial=0) + 1
    if len(short := lines[lengths < used]):
        note = f"Lines of {name} that end early: {len(short):,}, from line {short[0]}."
        return [Caution(f"{note} Their last cells count as empty.")]
    return []
