"""Where the table lies among a file's rows: below its header, above totals, between titles."""

import re

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from gdssl_core.common.arrays import Indices
from gdssl_core.common.errors import InputError
from gdssl_core.datasets.readers import cell_values
from gdssl_core.datasets.readers.cells import Grid
from gdssl_core.datasets.readers.column_names import distinct
from gdssl_core.datasets.readers.columns import ROW_NAMES, Column
from gdssl_core.datasets.readers.contents import Contents
from gdssl_core.datasets.readers.files import Reading, check_limit
from gdssl_core.datasets.readers.header_rows import Header, find_header
from gdssl_core.datasets.readers.notes import Caution, listed_lines
from gdssl_core.datasets.readers.survey import Survey

_TOTAL = re.compile(r"((grand |sub)?totals?|sum|(?P<mean>mean|average)):?", re.IGNORECASE)
MOST_REMARKS, MOST_FOOTERS = 10, 50


def find_table(name: str, grid: Grid, reading: Reading, most_rows: int) -> Contents:
    header = find_header(grid, reading.header)
    rows, notes = _rows_of_data(name, grid, header)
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
    kept = [at for at in range(width) if names[at] or at in used]
    if not kept:
        raise InputError(f"{name} is empty.")

    written = grid.written.take(grid.places[rows].T[kept].ravel())
    survey = Survey(written, pd.Index(grid.lines[rows]), reading, grid.separator)
    declared = ({kept[0]: ROW_NAMES} if named and not names[kept[0]] else {}) | header.declared
    groups = [header.groups.get(at, "") for at in kept]
    titles = distinct([names[at] for at in kept], groups)
    columns = [Column(title, survey, place) for place, title in enumerate(titles)]
    for column, at, group in zip(columns, kept, groups, strict=True):
        column.group, column.declared = group, declared.get(at, "")
    if not named:
        notes.insert(0, f"{name} has no header, so its columns are numbered.")
    if survey.decimal == "comma":
        notes.append(f"{name} has decimal commas.")
    return Contents(columns, [*grid.notes, *notes], bool(named))


def _rows_of_data(name: str, grid: Grid, header: Header) -> tuple[Indices, list[str]]:
    rows, counts = np.arange(header.start, len(grid.lines)), grid.filled.sum(axis=1)
    if header.rows:
        rows = np.setdiff1d(rows, _repeated_headers(grid, header, rows), assume_unique=True)
    titles = np.setdiff1d(np.arange(len(counts)), [*header.rows, *rows], assume_unique=True)
    # Two cells at most, since a sound row that lacks its privileged values can be far from full.
    thin = counts <= min(2, np.median(counts[rows]) / 3 if len(rows) else 0)
    end = len(rows) - _count_remarks(grid, rows[~thin[rows] | (counts[rows] > 1)], rows)
    while end > max(0, len(rows) - MOST_FOOTERS) and _is_footer(grid, rows[:end]):
        end -= 1
    if not end:
        raise InputError(f"{name} has a header but no rows of data.")
    rows, footers = rows[:end], rows[end:]
    remarks = (
        (str, "skipped as titles, units or repeated headers", titles),
        (Caution, "skipped as totals or remarks below the table", footers),
        (Caution, "that are nearly empty, but count as rows of data", rows[thin[rows]]),
    )
    return rows, [
        kind(f"Lines of {name} {remark}: {listed_lines(grid.lines[found].tolist())}.")
        for kind, remark, found in remarks
        if len(found)
    ]


def _count_remarks(grid: Grid, fuller: Indices, rows: Indices) -> int:
    """A few lone cells that a blank line parts from the last of the `fuller` rows."""
    last = fuller.max(initial=0)
    below = rows[rows > last]
    count = int((grid.lines[below] - grid.lines[last] > below - last).sum())
    return count if count <= MOST_REMARKS else 0


def _repeated_headers(grid: Grid, header: Header, rows: Indices) -> list[int]:
    """Tables that were joined end to end repeat the header, with its title and its units."""
    first, found = header.rows[0], []
    names = list(map(cell_values.name_key, grid.row(first)))
    at = int(grid.filled[first].argmax())
    alike = pc.equal(pc.utf8_lower(grid.text(rows, at)), grid.row(first)[at].lower())
    for row in rows[np.asarray(alike)].tolist():
        if list(map(cell_values.name_key, grid.row(row))) == names:
            below = range(1, min(header.start - first, len(grid.lines) - row))
            found += [row, *(row + n for n in below if grid.row(row + n) == grid.row(first + n))]
            while row > header.start and grid.filled[row - 1].sum() == 1 < grid.filled[first].sum():
                found.append(row := row - 1)
    return found


def _is_footer(grid: Grid, rows: Indices) -> bool:
    """Whether the last of the rows is a total or a sentence."""
    cells, at = grid.row(rows[-1]), int(grid.filled[rows[-1]].argmax())
    total = _TOTAL.fullmatch(cells[at])
    if not total:
        return at == 0 and len(cells) > 1 and not any(cells[1:]) and len(cells[0].split()) > 2
    above = grid.text(rows[:-1], at).to_pylist()
    if cells[at] in above:
        return False
    # "Average" can be a grade beside "Good" and "Poor". A row of means has empty cells.
    is_full = (grid.filled[rows[-1]] | ~grid.filled[rows].any(axis=0)).all()
    worded = sum(cell[:1].isalpha() for cell in cells) > 1
    return not (total["mean"] and is_full and (worded or len(set(above)) < len(above) / 2))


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
