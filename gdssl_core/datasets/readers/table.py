"""A user's table, from one file or from two that share an id column."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches

import numpy as np
import pandas as pd

from gdssl_core.common.errors import InputError
from gdssl_core.datasets.readers import array_files, cell_values
from gdssl_core.datasets.readers.cells import read_grid
from gdssl_core.datasets.readers.columns import Column
from gdssl_core.datasets.readers.files import MAX_CELLS, MAX_ROWS, File, Reading, check_limit
from gdssl_core.datasets.readers.table_bounds import find_table

LISTED_NAMES = 12


@dataclass(frozen=True)
class Table:
    name: str
    columns: dict[str, Column]
    has_header: bool = True
    notes: list[str] = field(default_factory=list)
    # The columns that came from a second file.
    joined: tuple[str, ...] = ()

    @property
    def lines(self) -> pd.Index:
        return next(iter(self.columns.values())).cells.index

    def find(self, wanted: str) -> Column:
        """By name in any letter case, or by number from 1."""
        if wanted in self.columns:
            return self.columns[wanted]
        by_key = {cell_values.name_key(name): column for name, column in self.columns.items()}
        key = cell_values.name_key(wanted)
        if key in by_key:
            return by_key[key]
        if key.isdecimal() and 1 <= int(key) <= len(self.columns):
            return list(self.columns.values())[int(key) - 1]
        close = [by_key[match].name for match in get_close_matches(key, by_key)]
        hint = "The closest are" if close else "It has"
        raise InputError(
            f'{self.name} has no column "{wanted}". {hint} {listed(close or [*self.columns])}.'
        )

    def preview(self, rows: int, columns: int) -> list[dict[str, str]]:
        shown = list(self.columns.values())[:columns]
        return [
            {
                c.name: c.cells.iloc[row][:60] if c.block is None else f"{c.block.shape[1]} numbers"
                for c in shown
            }
            for row in range(min(rows, len(self.lines)))
        ]


def listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - LISTED_NAMES:,} more" if len(names) > LISTED_NAMES else ""
    return ", ".join(f'"{name[:60]}"' for name in names[:LISTED_NAMES]) + more


def read_table(file: File, reading: Reading, most_rows: int = MAX_ROWS) -> Table:
    if file.suffix in array_files.SUFFIXES:
        found, notes = array_files.read_columns(file, reading.missing)
        return Table(file.name, {column.name: column for column in found}, notes=notes)
    grid = read_grid(file, reading.sheet, most_rows)
    found_table = find_table(file.name, grid, reading.header)
    check_limit(file.name, len(found_table.body), most_rows, "rows")
    columns = {
        str(name): Column(str(name), cells, None, reading.missing)
        for name, cells in found_table.body.items()
    }
    decimal = reading.decimal or _decimal_mark(list(columns.values()), grid.separator)
    for column in columns.values():
        column.decimal = decimal
    notes = found_table.notes + [f"{file.name} has decimal commas."] * (decimal == "comma")
    return Table(file.name, columns, found_table.has_header, notes)


def _decimal_mark(columns: list[Column], separator: str) -> str | None:
    """Settles "1,234" and "1.234" by the file's other numbers."""
    marks = {column.own_decimal for column in columns} - {None}
    if len(marks) == 1:
        return marks.pop()
    commas = any(column.cells.str.fullmatch(r"[+-]?\d+,\d{3}").any() for column in columns)
    # Where a comma is the decimal mark, spreadsheets part the cells with semicolons.
    return None if commas or separator == ";" else "point"


def shared_ids(first: Table, second: Table) -> list[str]:
    """The columns of both tables, those that can tell rows apart first."""
    keys = set(map(cell_values.name_key, second.columns))
    shared = [c for name, c in first.columns.items() if cell_values.name_key(name) in keys]
    shared.sort(key=lambda column: (-len(column.categories.keys), column.unfit is None))
    if not shared:
        raise InputError(
            f"{first.name} and {second.name} share no column. Give both an id column of one name."
        )
    return [column.name for column in shared]


def join(first: Table, second: Table, on: str | None = None) -> Table:
    """Keeps the rows of `first`, in their order."""
    on = on or shared_ids(first, second)[0]
    rows = unique_ids(second, on).get_indexer(unique_ids(first, on))
    if (rows < 0).all():
        raise InputError(f'No value of "{on}" is in both {first.name} and {second.name}.')
    check_limit(
        "The joined table", len(rows) * len(first.columns | second.columns), MAX_CELLS, "cells"
    )
    columns, taken = dict(first.columns), set(map(cell_values.name_key, first.columns))
    for name, column in second.columns.items():
        if column is not second.find(on):
            name = f"{name} ({second.name})" if cell_values.name_key(name) in taken else name
            columns[name] = replace(column.take(rows, first.lines), name=name)
    note = (
        f'Joined on "{on}". Rows with no partner: {(rows < 0).sum():,} in {first.name}, which are '
        f"kept, and {len(second.lines) - (rows >= 0).sum():,} in {second.name}, which are not."
    )
    notes, added = [*first.notes, *second.notes, note], tuple(columns)[len(first.columns) :]
    return Table(first.name, columns, first.has_header, notes, added)


def unique_ids(table: Table, name: str) -> pd.Index:
    column = table.find(name)
    ids = pd.Index(np.array(column.id_keys(), dtype=object))
    for line, cell in column.cells[ids.duplicated() | (ids == "")].items():
        fault = f'repeats the id "{cell}"' if cell else "has no id"
        raise InputError(f'Line {line} of {table.name} {fault} in "{column.name}".')
    return ids


def read_tables(files: Sequence[File], reading: Reading, on: str | None = None) -> Table:
    if not 1 <= len(files) <= 2:
        raise InputError(f"Give one table, or two that share an id column, not {len(files)}.")
    first, *others = (read_table(file, reading) for file in files)
    return join(first, others[0], on) if others else first
