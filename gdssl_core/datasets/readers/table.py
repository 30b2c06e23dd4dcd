"""A user's table, from one file or from two."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from gdssl_core.common.arrays import Indices
from gdssl_core.common.errors import InputError
from gdssl_core.common.lazy import lazy_property
from gdssl_core.datasets.readers import formats, pairing
from gdssl_core.datasets.readers.cell_values import name_key, tidy
from gdssl_core.datasets.readers.column_names import Finder
from gdssl_core.datasets.readers.columns import Column
from gdssl_core.datasets.readers.files import MAX_CELLS, MAX_ROWS, File, Reading, check_limit
from gdssl_core.datasets.readers.notes import Caution
from gdssl_core.datasets.readers.notes import listed as listed


@dataclass(frozen=True)
class Table:
    name: str
    columns: dict[str, Column]
    has_header: bool = True
    notes: list[str] = field(default_factory=list)
    # The columns that came from a second file, each with the name that it had there, if any.
    joined: dict[str, str] = field(default_factory=dict)
    # The column that the user named as the id, or that two files were joined on.
    id_column: str | None = None

    @property
    def lines(self) -> pd.Index:
        return next(iter(self.columns.values())).survey.lines

    @lazy_property
    def finder(self) -> Finder:
        return Finder(self.name, self.columns)

    def get(self, wanted: str) -> Column | None:
        """By name in any letter case, or by number from 1."""
        return self.columns.get(wanted) or self.finder.one(wanted)

    def find(self, wanted: str) -> Column:
        if column := self.get(wanted):
            return column
        raise self.finder.absent(wanted)

    def run(self, first: str, last: str) -> list[str]:
        """The names from one column to another, with both, in the table's order."""
        names = list(self.columns)
        start, stop = sorted(names.index(self.find(end).name) for end in (first, last))
        return names[start : stop + 1]

    def preview(self, rows: int, columns: int) -> list[dict[str, str]]:
        shown = list(self.columns.values())[:columns]
        tops = {c.name: c.survey.cells(c.place)[:rows].to_pylist() for c in shown}
        return [
            {name: tidy(cells[row])[:60] for name, cells in tops.items()}
            for row in range(min(rows, len(self.lines)))
        ]


def read_table(file: File, reading: Reading, most_rows: int = MAX_ROWS) -> Table:
    found = formats.read(file, reading, most_rows)
    return Table(file.name, {c.name: c for c in found.columns}, found.has_header, found.notes)


def shared_ids(first: Table, second: Table) -> list[str]:
    """The columns of both tables, those that can tell rows apart first.

    There are none if the two are to be paired row by row.
    """
    others = second.finder.by_key
    pairs = [(c, others[key]) for key, c in first.finder.by_key.items() if key in others]
    if not (first.has_header and second.has_header):
        # Numbered columns share their names by chance.
        pairs = [pair for pair in pairs if all(map(pairing.could_be_ids, pair))]
    shared = [column for column, _ in pairs if column.block is None]
    if not shared and len(first.lines) != len(second.lines):
        raise InputError(
            f"{first.name} and {second.name} share no column, and their {len(first.lines):,} and "
            f"{len(second.lines):,} rows cannot be paired in order. Give both an id column of one "
            "name."
        )
    shared.sort(key=lambda column: (-column.categories.spellings, column.unfit is None))
    return [column.name for column in shared]


def join(first: Table, second: Table, on: str | None = None) -> Table:
    """Keeps the rows of `first`, in their order."""
    on, key = on or next(iter(shared_ids(first, second)), None), None
    if on is None:
        rows: Indices = np.arange(len(first.lines))
        note: str = Caution(
            f"{first.name} and {second.name} share no column, so they are paired row by row. "
            "That is right only if both list the examples in the same order."
        )
    else:
        on, key = first.find(on).name, second.find(on)
        rows = pairing.rows_by_id(first.find(on), key, (first.name, second.name))
        lost = len(second.lines) - (rows >= 0).sum()
        note = f'The two tables are joined on "{on}".'
        if alone := (rows < 0).sum():
            note += f" Rows of {first.name} that {second.name} lacks are kept: {alone:,}."
        if lost:
            note = Caution(
                f"{note} Rows of {second.name} that {first.name} lacks are left out: {lost:,}."
            )
    added = [column for column in second.columns.values() if column is not key]
    check_limit(
        "The joined table", len(rows) * (len(first.columns) + len(added)), MAX_CELLS, "cells"
    )
    taken = first.finder.by_key
    names = [f"{c.name} ({second.name})" if name_key(c.name) in taken else c.name for c in added]
    columns = {column.name: column for column in pairing.moved(added, names, rows, first.lines)}
    titles = [column.name if second.has_header else "" for column in added]
    joined = dict(zip(names, titles, strict=True))
    notes = [*first.notes, *second.notes, note]
    return Table(first.name, first.columns | columns, first.has_header, notes, joined, on)


def read_tables(files: Sequence[File], reading: Reading, on: str | None = None) -> Table:
    """`on` names the id column."""
    if not 1 <= len(files) <= 2:
        raise InputError(f"Give one table, or two with the same examples, not {len(files)}.")
    first, *others = (read_table(file, reading) for file in files)
    if others:
        return join(first, others[0], on)
    return replace(first, id_column=first.find(on).name) if on else first
